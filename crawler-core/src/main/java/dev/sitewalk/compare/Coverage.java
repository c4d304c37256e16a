package dev.sitewalk.compare;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.text.Words;
import java.util.List;
import java.util.stream.IntStream;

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

  /** The depth from which on a page counts as a deep one. */
  public static final int DEEP = 3;

  /** Counts the pages at this depth or more. */
  public int pagesFrom(int depth) {
    return depths.stream().skip(depth).mapToInt(Integer::intValue).sum();
  }

  /** Returns the counts at depths 0 to 4, and at 5 or more, with slashes between them. */
  public String describeDepths() {
    return IntStream.range(0, Math.min(6, depths.size()))
        .mapToObj(depth -> Words.number(depth < 5 ? depths.get(depth) : pagesFrom(depth)))
        .collect(joining(" / "));
  }
}
