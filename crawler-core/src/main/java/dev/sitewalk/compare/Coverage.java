package dev.sitewalk.compare;

import java.util.List;

/**
 * What a strategy has reached after some of its fetches.
 *
 * @param pages the listable pages among them
 * @param depths how many of those lie at each click depth; the last count is for {@link #DEEPEST}
 *     clicks or more
 * @param rankShare their share of the listable pages' PageRank, from 0 to 1
 */
public record Coverage(
    int fetches,
    int pages,
    List<Integer> depths,
    int sections,
    double rankShare,
    int peakFrontier) {
  /** The depth from which on pages are counted together. */
  public static final int DEEPEST = 10;

  /** Counts the pages at this depth or more. */
  public int pagesFrom(int depth) {
    return depths.stream().skip(depth).mapToInt(Integer::intValue).sum();
  }
}
