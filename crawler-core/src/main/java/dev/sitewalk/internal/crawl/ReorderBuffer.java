package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * Under a page budget, hands finished pages on in the order in which they were taken, so that
 * timing cannot change which pages are fetched. A page that finishes early waits in the store, and
 * holds up no request.
 */
final class ReorderBuffer {
  private final CrawlStore store;
  private final boolean exact;
  private final Consumer<Row> next;
  private final Deque<Integer> taken = new ArrayDeque<>();
  private final BitSet early = new BitSet();

  ReorderBuffer(CrawlStore store, boolean exact, Consumer<Row> next) {
    this.store = store;
    this.exact = exact;
    this.next = next;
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
      next.accept(row);
    }
  }
}
