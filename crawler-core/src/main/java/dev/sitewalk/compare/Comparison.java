package dev.sitewalk.compare;

import dev.sitewalk.options.Strategy;
import java.util.List;

/**
 * What each strategy reaches with the same number of fetches. Its lists of URLs are read from the
 * crawl, which must still be open.
 *
 * @param budget the fetches that each strategy had, or needed if the site ended sooner
 * @param partial whether pages were left unfetched and no stored crawl has them, so that ranks and
 *     depths are those of the known graph only, and say nothing of which strategy is better
 * @param reachedByAll how many listable pages every strategy reached
 * @param reachedByAny how many at least one did
 * @param deepPages up to five, the most helpful first; none if the graph is partial
 */
public record Comparison(
    int budget,
    boolean partial,
    long reachedByAll,
    long reachedByAny,
    List<StrategyResult> strategies,
    HeadToHead headToHead,
    CoverageMap map,
    List<DeepPage> deepPages) {
  /** The shares of the budget, in percent, at which strategies are compared. */
  public static final List<Integer> CHECKPOINTS = List.of(10, 25, 50, 100);

  /** Returns how many fetches a percentage of a budget is. */
  public static int fetchesAt(int percent, int budget) {
    return (int) (((long) budget * percent + 99) / 100);
  }

  /** Returns how many fetches a percentage of the budget is. */
  public int fetchesAt(int percent) {
    return fetchesAt(percent, budget);
  }

  /** Returns one strategy's part. */
  public StrategyResult of(Strategy strategy) {
    return strategies.stream()
        .filter(result -> result.strategy() == strategy)
        .findFirst()
        .orElseThrow();
  }

  /** Sums the comparison up in a few sentences, of which the last is advice. */
  public String verdict() {
    return new ComparisonSummary(this).text();
  }
}
