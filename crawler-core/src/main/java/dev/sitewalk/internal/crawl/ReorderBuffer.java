package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.graph.LinkFollower;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.options.CrawlOptions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Hands finished pages on in the order in which they were taken, so that timing changes neither
 * which pages a budget allows nor which are sampled. Unless there is a budget, a page that stalls
 * gives up its place to the others.
 */
final class ReorderBuffer {
  private static final int AHEAD_PER_WORKER = 8;

  /**
   * How long a slow page may hold up the pages behind it. It is measured by the system's clock, as
   * time-outs are.
   */
  private static final long PATIENCE = TimeUnit.SECONDS.toNanos(2);

  private final CrawlStore store;
  private final Scheduler scheduler;
  private final int window;
  private final int lookAhead;
  private final int concurrency;
  private final boolean ordered;
  private final boolean budgeted;
  private final Deque<Integer> taken = new ArrayDeque<>();
  private final Map<Integer, Row> finished = new HashMap<>();

  private long lastHandedOn = System.nanoTime();

  ReorderBuffer(CrawlStore store, CrawlOptions options, Scheduler scheduler) {
    // Only a queue can say what comes after a page whose links are not known yet.
    boolean queue = scheduler.isFirstInFirstOut();
    this.concurrency = options.http().concurrency();
    this.budgeted = options.maxPages() != CrawlOptions.UNLIMITED;
    this.store = store;
    this.scheduler = scheduler;
    this.ordered = queue;
    this.window =
        concurrency == 1 || (!queue && budgeted) ? 1 : concurrency * (queue ? AHEAD_PER_WORKER : 2);
    this.lookAhead = queue ? LinkFollower.LOOK_AHEAD : window;
  }

  /** Returns how many requests may be under way at once. */
  int window() {
    return window;
  }

  boolean hasRoom() {
    return taken.size() < lookAhead;
  }

  boolean isEmpty() {
    return taken.isEmpty();
  }

  void taken(int id) {
    taken.addLast(id);
  }

  void finished(Row row) {
    if (ordered) {
      finished.put(row.id(), row.ifSmall());
    } else {
      taken.remove(row.id());
      offerLinks(row);
    }
  }

  /** Hands the first page on, and returns false if it is not finished. */
  boolean offerLinksOfFirst() {
    boolean idle = !finished.isEmpty() && taken.size() - finished.size() < concurrency;
    while (idle
        && !budgeted
        && !finished.containsKey(taken.getFirst())
        && System.nanoTime() - lastHandedOn > PATIENCE) {
      taken.addLast(taken.removeFirst());
      scheduler.noteDisorder();
    }
    Row row = taken.isEmpty() ? null : finished.remove(taken.getFirst());
    if (row != null) {
      taken.removeFirst();
      lastHandedOn = System.nanoTime();
      offerLinks(row.record() == null ? store.row(row.id()) : row);
    }
    return row != null;
  }

  private void offerLinks(Row row) {
    if (row.record() != null) {
      scheduler.offerLinks(row);
    } else {
      scheduler.noteDisorder();
    }
  }
}
