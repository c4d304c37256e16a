package dev.sitewalk.internal.insight;

import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.options.Strategy;
import java.util.stream.IntStream;

/**
 * The URLs that a strategy fetches, in its order.
 *
 * @param ids the id at each place, from 0
 * @param peaks the most URLs that had been waiting by each place
 */
public record FetchOrder(Strategy strategy, int length, IntColumn ids, IntColumn peaks) {
  public IntStream order() {
    return IntStream.range(0, length).map(ids::get);
  }
}
