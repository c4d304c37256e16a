package dev.sitewalk.internal.kind;

import dev.sitewalk.result.PageKind;

/** The URLs that share a pattern, and what their pages have shown so far. */
final class Kind {
  final int number;
  final String pattern;
  final TitleTemplate titles = new TitleTemplate();
  private final int lastStar;
  int example;
  int fetched;

  /** How many of its pages could be judged, and how many of those add something. */
  int judged;

  int adding;

  Kind(int number, String pattern) {
    this.number = number;
    this.pattern = pattern;
    this.lastStar = pattern.lastIndexOf('*');
  }

  void count(Contribution contribution) {
    fetched++;
    judged += contribution == Contribution.UNKNOWN ? 0 : 1;
    adding += contribution.adds() ? 1 : 0;
  }

  boolean mostlyAdds() {
    return 2 * adding > judged;
  }

  /** Returns whether most of its pages add something, and at least three do. */
  boolean hasItems() {
    return adding > 2 && mostlyAdds();
  }

  /** Returns whether it is another with a fixed part added, as a page's {@code /print} is. */
  boolean isOffshootOf(Kind other) {
    int end = other.pattern.length();
    return lastStar < end
        && other.lastStar >= 0
        && pattern.length() > end
        && pattern.startsWith(other.pattern)
        && (other.pattern.endsWith("/") || "/?&;".indexOf(pattern.charAt(end)) >= 0)
        && !pattern.substring(end).equals("/");
  }

  PageKind soFar(String example) {
    var decision = Outcomes.decide(adding, fetched, PageKind.Decision.LEFT_OUT);
    return new PageKind(pattern, example, fetched, fetched, adding, decision);
  }
}
