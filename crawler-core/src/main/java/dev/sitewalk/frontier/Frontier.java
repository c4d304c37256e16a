package dev.sitewalk.frontier;

import java.util.OptionalInt;

/**
 * Decides the order of a crawl, and nothing else: scope, robots.txt and limits are applied before a
 * URL gets here. A complete crawl gives the same sitemap in any order.
 *
 * <p>One thread calls it. It need not be saved: a resumed crawl replays the stored links through a
 * new frontier.
 */
public interface Frontier {
  /** Takes in the links of a page that was just visited, or URLs to start from. */
  void add(Discovery discovery);

  /**
   * Removes and returns the {@link Candidate#id} to visit next, or nothing if none is waiting. An
   * id that was visited already is skipped, so it may be returned more than once.
   */
  OptionalInt next();

  /**
   * Returns true if later additions always go behind what is waiting. Under a page budget such a
   * frontier is crawled in parallel; any other goes one page at a time to keep its order exact.
   */
  default boolean isFirstInFirstOut() {
    return false;
  }
}
