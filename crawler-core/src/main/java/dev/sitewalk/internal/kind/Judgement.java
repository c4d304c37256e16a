package dev.sitewalk.internal.kind;

/**
 * What a page has turned out to be.
 *
 * @param original the page that it adds nothing to, or is a copy of; 0 if none is known
 * @param filters how many sorts and filters its address has, up to 2
 * @param mostlyCopied whether another page owns most of its text, or its image
 */
record Judgement(Contribution contribution, int original, int filters, boolean mostlyCopied) {

  static Judgement of(Contribution contribution) {
    return new Judgement(contribution, 0, 0, false);
  }

  boolean adds() {
    return contribution.adds();
  }

  boolean isCopy() {
    return contribution == Contribution.COPY;
  }

  /** Returns whether the page is another one sorted or filtered. */
  boolean isFiltered() {
    return filters > 0;
  }

  /** Returns whether it has several sorts or filters. */
  boolean isMixed() {
    return filters > 1;
  }
}
