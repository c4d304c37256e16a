package dev.sitewalk.internal.graph;

/**
 * The ways in which a page can add nothing to those before it, and how much of each is put up with.
 * A page is <em>useless</em> if it repeats others in one of these ways and is not the first to link
 * to a page that does not.
 */
enum TrapRule {
  /** An exact copy of a page, under another query or with another id in its path. */
  FRESH_ADDRESS("the same pages under ever new parameters or ids", 3, 200, true),
  /** An exact copy of a page whose path it extends, or whose segments it repeats. */
  GROWING_PATH("a path that grows without end", 3, 200, true),
  /** The same as an earlier page but for its dates. */
  CALENDAR("an endless calendar", 100, 500, true),
  /** A combination of filter values that shows only what other combinations show. */
  FILTERS("sort and filter combinations", 100, 500, true),
  /** An exact copy of an unrelated page. Real catalogues can look like this. */
  LOOKALIKE("an endless run of identical pages", 100, 5000, false),
  /**
   * The same as the page before it but for the page number. So can a real book, for a long time.
   */
  PAGE_NUMBERS("pagination that never ends", 5000, Integer.MAX_VALUE, false);

  final String title;

  /** A chain of this many useless pages is cut. */
  final int maxChain;

  /** Their links are no longer tried once this many in a row have led to nothing new. */
  final int maxUnproductive;

  /**
   * Whether one cut covers all useless pages of the family, or only the chain and what is under it.
   */
  final boolean coversFamily;

  TrapRule(String title, int maxChain, int maxUnproductive, boolean coversFamily) {
    this.title = title;
    this.maxChain = maxChain;
    this.maxUnproductive = maxUnproductive;
    this.coversFamily = coversFamily;
  }
}
