package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.PageUrl;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The text, images and links of one region of a page, boiled down to a {@link Fingerprint}. */
final class ContentDigest {
  private static final int MAX_IMAGES = 5000;

  final BlockScan blockScan = new BlockScan();

  private final PageUrl page;

  private final TextDigest text;
  private final Set<String> images = new LinkedHashSet<>();
  private long links;

  /** What a fingerprint takes from outside the region. */
  record Context(String title, PageUrl base, long structuredData, long bytes) {}

  ContentDigest(PageUrl page, CalendarWords calendar) {
    this.page = page;

    this.text = new TextDigest(calendar);
  }

  void addText(String run) {
    text.add(run);
  }

  void addImage(String source) {
    if (images.size() < MAX_IMAGES) {
      images.add(Tokens.without(source));
    }
  }

  /** Adds one of the page's distinct link targets. Their order does not count. */
  void addLink(PageUrl target) {
    links += Hashes.of(Tokens.without(target.toString()));
  }

  boolean isEmpty() {
    return text.characters() == 0 && images.isEmpty();
  }

  int characters() {
    return text.characters();
  }

  int words() {
    return text.words();
  }

  Fingerprint finish(List<Block> blocks, Context context) {
    text.add(context.title());
    long asWritten = 0;
    long resolved = 0;
    for (String image : images) {
      asWritten += Hashes.of(image);
      resolved +=
          Hashes.of(image.startsWith("/") ? image : String.valueOf(context.base().resolve(image)));
    }
    long exact = Hashes.mix(text.exact(), asWritten);
    return new Fingerprint(
        Fingerprint.VERSION,
        context.bytes(),
        Hashes.mix(Hashes.mix(exact, links), context.structuredData()),
        exact,
        Long.hashCode(Hashes.mix(text.numberless(), resolved)),
        Gist.of(page, blocks, characters(), exact),
        blockScan.cues());
  }
}
