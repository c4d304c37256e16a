package dev.sitewalk.internal.dates;

import dev.sitewalk.internal.model.Difference;
import dev.sitewalk.internal.model.Part;
import dev.sitewalk.internal.text.Hashes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Finds what came or went alike on most pages of a kind, such as a notice or the latest posts. */
final class TemplateChanges {
  private static final long WHOLE_SITE = 0;
  private static final long IN_ITS_SLOT = 1;

  /**
   * A kind's template part must be on so many other pages to be the template there too. A teaser
   * that lists repeat is on just one: its article.
   */
  private static final int SEVERAL = 3;

  private final Frequencies pages = new Frequencies();
  private final Tally came = new Tally();
  private final Tally went = new Tally();
  private final int many;

  TemplateChanges(int many) {
    this.many = many;
  }

  /** Counts a page that was seen in both runs, whether or not it has changed. */
  void count(long kind, Difference changes) {
    pages.add(LongStream.of(kind, WHOLE_SITE));
    came.count(kind, changes.added());
    went.count(kind, changes.removed());
  }

  /** Returns what is left of a page's changes, once all are counted. */
  Difference own(long kind, Difference changes) {
    return new Difference(came.own(kind, changes.added()), went.own(kind, changes.removed()));
  }

  /** The parts that came, or those that went. */
  private final class Tally {
    private final Frequencies alike = new Frequencies();
    private final Map<Integer, Boolean> spread = new HashMap<>();

    void count(long kind, List<Part> parts) {
      alike.add(
          parts.stream()
              .flatMapToLong(
                  part -> LongStream.of(key(kind, part), key(WHOLE_SITE, part), keyInSlot(part))));
    }

    List<Part> own(long kind, List<Part> parts) {
      return parts.stream().filter(part -> !isTemplate(kind, part)).toList();
    }

    /**
     * A price is never the template's. A link is so only in its usual slot, since a list that gains
     * the post in every page's "latest posts" has changed. A kind of few pages goes by the others.
     */
    private boolean isTemplate(long kind, Part part) {
      boolean link = part.kind() == Part.Kind.LINK;
      if (part.kind() == Part.Kind.PRICE
          || alike.of(link ? keyInSlot(part) : key(WHOLE_SITE, part)) < many) {
        return false;
      }
      boolean few = pages.of(kind) < many;
      return isOnMost(few ? WHOLE_SITE : kind, part)
          || ((few || link) && spread.computeIfAbsent(part.value(), value -> hasSpread(part)));
    }

    /** Returns whether a part is some kinds' template, and is on several other pages too. */
    private boolean hasSpread(Part part) {
      int within =
          pages
              .atLeast(many)
              .filter(kind -> kind != WHOLE_SITE && isOnMost(kind, part))
              .mapToInt(kind -> alike.of(key(kind, part)))
              .sum();
      return within > 0 && alike.of(key(WHOLE_SITE, part)) - within >= SEVERAL;
    }

    private boolean isOnMost(long kind, Part part) {
      int count = alike.of(key(kind, part));
      return count >= many && 3L * count >= 2L * pages.of(kind);
    }
  }

  private static long key(long kind, Part part) {
    return Hashes.mix(kind, part.value());
  }

  private static long keyInSlot(Part part) {
    return key(IN_ITS_SLOT + part.place(), part);
  }
}
