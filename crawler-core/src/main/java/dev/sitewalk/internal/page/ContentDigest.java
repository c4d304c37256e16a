package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.PageUrl;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text, images and links of one region of a page, boiled down to a {@link Fingerprint}. */
final class ContentDigest {
  private static final int MAX_IMAGES = 5000;
  private static final Pattern CALENDAR_URL =
      Pattern.compile(
          "(?i)month|year|(?<![a-z])(week|day|date|calendar|cal\\b|event|agenda)|(?<!\\d)(19|20|21)\\d\\d([-/]\\d\\d?(?!\\d)|[01]\\d([0-3]\\d)?(?!\\d))|=\\d{10}(?!\\d)");

  final BlockScan blockScan = new BlockScan();

  private final PageUrl page;
  private final TextDigest text;
  private final @Nullable FilterBlocks blocks;
  private final Set<String> images = new LinkedHashSet<>();
  private long links;

  ContentDigest(PageUrl page, CalendarWords calendar) {
    this.page = page;
    this.text = new TextDigest(calendar);
    this.blocks = FilterBlocks.of(page);
  }

  void addText(String run) {
    text.add(run);
    blockScan.addText(run);
    if (blocks != null) {
      blocks.addText(run);
    }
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

  Fingerprint finish(
      String title, List<Block> content, PageUrl base, long structuredData, long bytes) {
    text.add(title);
    long asWritten = 0;
    long resolved = 0;
    for (String image : images) {
      long address = Hashes.of(image.startsWith("/") ? image : String.valueOf(base.resolve(image)));
      asWritten += Hashes.of(image);
      resolved += address;
      if (blocks != null) {
        blocks.add(address);
      }
    }
    long exact = Hashes.mix(text.exact(), asWritten);
    long undated = text.undated(() -> CALENDAR_URL.matcher(page.pathAndQuery()).find());
    return new Fingerprint(
        Fingerprint.VERSION,
        bytes,
        Hashes.mix(Hashes.mix(exact, links), structuredData),
        exact,
        Hashes.mix(undated, resolved),
        Hashes.mix(text.numberless(), resolved),
        blocks == null ? List.of() : blocks.hashes(),
        Gist.of(page, content, characters(), exact));
  }
}
