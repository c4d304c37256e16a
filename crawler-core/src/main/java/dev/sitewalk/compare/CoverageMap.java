package dev.sitewalk.compare;

import java.util.List;
import java.util.function.Supplier;

/**
 * Where the two strategies of a {@link HeadToHead} went, for drawing.
 *
 * @param sections the names of the largest first-level folders; the first stands for all else
 * @param dots the site's pages, fetched or not, in URL order; of a very large site, an even sample
 * @param pages how many pages the dots stand for
 */
public record CoverageMap(List<String> sections, List<Dot> dots, int pages) {
  /**
   * A page.
   *
   * @param section its place in the list of sections
   * @param first with which of its fetches the first strategy reached it, from 1; 0 if it never did
   */
  public record Dot(Supplier<String> url, int section, int depth, int first, int second) {}
}
