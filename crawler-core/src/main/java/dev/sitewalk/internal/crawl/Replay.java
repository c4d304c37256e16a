package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.insight.FetchOrder;
import dev.sitewalk.internal.order.Frontiers;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IdDeque;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import java.util.BitSet;

/**
 * Runs a strategy over pages that are already fetched, through its real frontier and one page at a
 * time.
 */
final class Replay {
  private Replay() {}

  static FetchOrder of(CrawlRun crawlRun, Strategy strategy, Verdicts known, int maxPages) {
    CrawlStore store = crawlRun.store();
    // The scheduler has no budget of its own here, since a page that was never fetched must cost
    // none.
    Scheduler scheduler =
        new Scheduler(
            store,
            Frontiers.of(strategy, store, maxPages),
            crawlRun.follower(),
            CrawlOptions.UNLIMITED);
    long goal = Math.min(maxPages, known.ids(Mark.FETCHED).count());
    IntColumn ids = new IntColumn();
    IntColumn peaks = new IntColumn();
    BitSet visited = new BitSet();
    int length = 0;
    int peak = 1;
    scheduler.offerRoots(crawlRun.roots());
    while (length < goal) {
      int id = scheduler.take();
      if (id == IdDeque.NONE && !crawlRun.refill(scheduler, visited)) {
        break;
      }
      if (known.has(id, Mark.FETCHED)) {
        visited.set(id);
        scheduler.offerLinks(store.row(id));
        peak = Math.max(peak, scheduler.waiting());
        ids.set(length, id);
        peaks.set(length++, peak);
      }
    }
    return new FetchOrder(strategy, length, ids, peaks);
  }
}
