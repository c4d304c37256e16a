package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.graph.LinkGraph;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.insight.FetchOrder;
import dev.sitewalk.internal.order.Frontiers;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import java.util.BitSet;

/**
 * Runs a strategy over pages that are already fetched, through its real frontier and one page at a
 * time.
 */
final class Replay {
  private Replay() {}

  static FetchOrder of(LinkGraph graph, Strategy strategy, Verdicts known) {
    // The scheduler has no budget of its own here, since a page that was never fetched must cost
    // none.
    Scheduler scheduler =
        new FrontierScheduler(
            graph,
            Frontiers.of(strategy, graph.store(), graph.options().maxPages()),
            CrawlOptions.UNLIMITED);
    long goal = Math.min(graph.budget(), known.ids(Mark.FETCHED).count());
    IntColumn ids = new IntColumn();
    IntColumn peaks = new IntColumn();
    BitSet visited = new BitSet();
    int length = 0;
    int peak = 1;
    while (length < goal) {
      Row row = scheduler.take(false);
      if (row == null && !scheduler.refill(visited::get)) {
        break;
      }
      if (row != null && known.has(row.id(), Mark.FETCHED)) {
        visited.set(row.id());
        scheduler.offerLinks(row);
        peak = Math.max(peak, scheduler.waiting());
        ids.set(length, row.id());
        peaks.set(length++, peak);
      }
    }
    return new FetchOrder(strategy, length, ids, peaks);
  }
}
