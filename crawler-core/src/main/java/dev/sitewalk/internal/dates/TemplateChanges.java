package dev.sitewalk.internal.dates;

import dev.sitewalk.internal.page.Difference;
import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.page.Part;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Finds what came or went alike on most pages of a kind, such as a notice or the latest posts. A
 * kind of few pages goes by the whole site.
 */
final class TemplateChanges {
  private static final long WHOLE_SITE = 0;
  private static final long IN_ITS_SLOT = 1;

  private final Frequencies pages = new Frequencies();
  private final Frequencies came = new Frequencies();
  private final Frequencies went = new Frequencies();
  private final int many;

  TemplateChanges(int many) {
    this.many = many;
  }

  /** Counts a page that was seen in both runs, whether or not it has changed. */
  void count(long kind, Difference changes) {
    pages.add(LongStream.of(kind, WHOLE_SITE));
    came.add(keys(kind, changes.added()));
    went.add(keys(kind, changes.removed()));
  }

  /** Returns what is left of a page's changes. */
  Difference own(long kind, Difference changes) {
    long group = pages.of(kind) >= many ? kind : WHOLE_SITE;
    return new Difference(own(group, changes.added(), came), own(group, changes.removed(), went));
  }

  private List<Part> own(long group, List<Part> parts, Frequencies alike) {
    return parts.stream().filter(part -> !isTemplate(group, part, alike)).toList();
  }

  /**
   * A price is never the template's. A link is so only in its usual slot, since a list that gains
   * the post in every page's "latest posts" has changed.
   */
  private boolean isTemplate(long group, Part part, Frequencies alike) {
    int count = alike.of(key(group, part));
    return count >= many
        && 3L * count >= 2L * pages.of(group)
        && part.kind() != Part.Kind.PRICE
        && (part.kind() != Part.Kind.LINK || alike.of(keyInSlot(part)) >= many);
  }

  private static LongStream keys(long kind, List<Part> parts) {
    return parts.stream()
        .flatMapToLong(
            part -> LongStream.of(key(kind, part), key(WHOLE_SITE, part), keyInSlot(part)));
  }

  private static long key(long group, Part part) {
    return Hashes.mix(group, part.value());
  }

  private static long keyInSlot(Part part) {
    return key(IN_ITS_SLOT + part.place(), part);
  }
}
