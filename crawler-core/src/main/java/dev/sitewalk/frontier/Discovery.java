package dev.sitewalk.frontier;

import java.util.List;

/**
 * What one page adds to a {@link Frontier}.
 *
 * @param source the page's id, or {@link #START} for the start URL and seeds
 * @param links how many pages of the site it links to, visited or not
 * @param candidates those not yet visited, in document order
 */
public record Discovery(int source, int links, List<Candidate> candidates) {
  /** The source of URLs that are offered without a page that links to them. */
  public static final int START = 0;
}
