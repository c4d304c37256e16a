package dev.sitewalk.compare;

import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.Section;
import java.util.List;

/**
 * Two strategies side by side: breadth-first and depth-first if both were run, else the first two.
 *
 * @param percent the share of the budget after which they are compared: all of it, unless they have
 *     then reached the same pages
 * @param both how many listable pages both had reached
 */
public record HeadToHead(int percent, int both, Side first, Side second) {
  /**
   * What one had reached and the other had not.
   *
   * @param pages in the order in which it fetched them
   * @param sections first-level folders, the largest first, with the pages that it reached there
   */
  public record Side(Strategy strategy, List<Page> pages, List<Section> sections) {}
}
