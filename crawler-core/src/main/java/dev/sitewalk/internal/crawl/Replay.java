package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.insight.Walk;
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

  static Walk of(Session session, Strategy strategy, Verdicts known, int maxPages) {
    CrawlStore store = session.store();
    // The agenda has no budget of its own here, since a page that was never fetched must cost none.
    Agenda agenda =
        new Agenda(
            store,
            Frontiers.of(strategy, store, maxPages),
            session.trails(),
            CrawlOptions.UNLIMITED);
    long goal = Math.min(maxPages, known.ids(Mark.FETCHED).count());
    IntColumn ids = new IntColumn();
    IntColumn peaks = new IntColumn();
    BitSet visited = new BitSet();
    int length = 0;
    int peak = 1;
    agenda.offerRoots(session.roots());
    while (length < goal) {
      int id = agenda.take();
      if (id == IdDeque.NONE && !session.refill(agenda, visited)) {
        break;
      }
      if (known.has(id, Mark.FETCHED)) {
        visited.set(id);
        agenda.offerLinks(store.row(id));
        peak = Math.max(peak, agenda.waiting());
        ids.set(length, id);
        peaks.set(length++, peak);
      }
    }
    return new Walk(strategy, length, ids, peaks);
  }
}
