package dev.sitewalk.internal.order;

import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.options.Strategy;

/** Makes the frontier of a strategy. */
public final class Frontiers {
  private Frontiers() {}

  public static Frontier of(Strategy strategy, CrawlStore store, int maxPages) {
    return switch (strategy) {
      case BFS -> new BreadthFirst(store.newDeque());
      case DFS -> new DepthFirst(store.newDeque());
      case HYBRID ->
          new Hybrid(
              new BreadthFirst(store.newDeque()), new DepthFirst(store.newDeque()), maxPages);
      case BEST_FIRST -> new BestFirst();
    };
  }
}
