package dev.sitewalk.compare;

import dev.sitewalk.options.Strategy;
import java.util.List;

/**
 * One strategy's part in a comparison.
 *
 * @param curve its coverage at each percent of the budget, from 0 to 100
 * @param urls what it fetched, in its order
 * @param only the listable pages that no other strategy reached
 */
public record StrategyResult(
    Strategy strategy, List<Coverage> curve, List<String> urls, List<String> only) {
  /** Returns the strategy's name, such as {@code best-first}. */
  public String name() {
    return strategy.toString();
  }

  /** Returns its coverage after a percentage of the budget. */
  public Coverage at(int percent) {
    return curve.get(percent);
  }
}
