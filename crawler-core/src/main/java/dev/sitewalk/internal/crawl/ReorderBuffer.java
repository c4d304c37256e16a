package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.options.CrawlOptions;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/**
 * Under a page budget, hands finished pages on in the order in which they were taken, so that
 * timing cannot change which pages are fetched. A page that finishes early waits in the store, and
 * holds up no request.
 */
final class ReorderBuffer {
  private static final int AHEAD_PER_WORKER = 8;

  private final CrawlStore store;
  private final int window;
  private final boolean exact;
  private final Scheduler scheduler;
  private final Deque<Integer> taken = new ArrayDeque<>();
  private final BitSet early = new BitSet();

  ReorderBuffer(CrawlStore store, CrawlOptions options, Scheduler scheduler) {
    this.store = store;
    this.exact = options.maxPages() != CrawlOptions.UNLIMITED;
    this.scheduler = scheduler;
    int concurrency = options.http().concurrency();
    // Only a queue can say what comes after a page whose links are not known yet.
    boolean queue = scheduler.isFirstInFirstOut();
    this.window =
        concurrency == 1 || (exact && !queue) ? 1 : concurrency * (queue ? AHEAD_PER_WORKER : 2);
  }

  /** Returns how many pages may be under way at once. */
  int window() {
    return window;
  }

  void taken(int id) {
    if (exact) {
      taken.addLast(id);
    }
  }

  void finished(Row row) {
    if (!exact) {
      handOn(row);
      return;
    }
    early.set(row.id());
    while (!taken.isEmpty() && early.get(taken.getFirst())) {
      int id = taken.removeFirst();
      handOn(id == row.id() ? row : store.row(id));
    }
  }

  private void handOn(Row row) {
    if (row.record() != null) {
      scheduler.offerLinks(row);
    }
  }
}
