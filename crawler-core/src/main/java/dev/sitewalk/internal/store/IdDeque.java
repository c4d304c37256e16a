package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/** A queue or stack of URL ids. Its ends are in memory, and all between them on disk. */
public final class IdDeque {
  /** What polling an empty deque returns. No URL has this id. */
  public static final int NONE = 0;

  private static final int BLOCK = 4096;

  private final Database db;
  private final Deque<Integer> head = new ArrayDeque<>();
  private final Deque<Long> blocks = new ArrayDeque<>();
  private final Deque<Integer> tail = new ArrayDeque<>();

  IdDeque(Database db) {
    this.db = db;
  }

  public boolean isEmpty() {
    return head.isEmpty() && blocks.isEmpty() && tail.isEmpty();
  }

  public void addLast(int id) {
    tail.addLast(id);
    if (tail.size() == 2 * BLOCK) {
      ByteBuffer block = ByteBuffer.allocate(BLOCK * Integer.BYTES);
      while (block.hasRemaining()) {
        block.putInt(tail.removeFirst());
      }
      db.update("CREATE TEMP TABLE IF NOT EXISTS queue (ids BLOB NOT NULL)");
      db.update("INSERT INTO queue VALUES (?)", block.array());
      blocks.addLast(db.number("SELECT last_insert_rowid()"));
    }
  }

  public int pollFirst() {
    if (head.isEmpty() && !blocks.isEmpty()) {
      load(blocks.removeFirst(), head);
    }
    return isEmpty() ? NONE : (head.isEmpty() ? tail : head).removeFirst();
  }

  public int pollLast() {
    if (tail.isEmpty() && !blocks.isEmpty()) {
      load(blocks.removeLast(), tail);
    }
    return isEmpty() ? NONE : (tail.isEmpty() ? head : tail).removeLast();
  }

  private void load(long key, Deque<Integer> end) {
    ByteBuffer block =
        ByteBuffer.wrap(
            requireNonNull(
                db.first("SELECT ids FROM queue WHERE rowid = ?", row -> row.getBytes(1), key)));
    while (block.hasRemaining()) {
      end.addLast(block.getInt());
    }
    db.update("DELETE FROM queue WHERE rowid = ?", key);
  }
}
