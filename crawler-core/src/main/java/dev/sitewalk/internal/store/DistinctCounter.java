package dev.sitewalk.internal.store;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Counts the different voters for each text, in a temporary table that never reaches the state
 * file.
 */
public final class DistinctCounter {
  private static final int BATCH = 50;
  private static final String INSERT = "INSERT INTO tally VALUES (?, ?)";
  private static final String INSERT_BATCH = INSERT + ", (?, ?)".repeat(BATCH - 1);

  private final Database db;
  private final List<Object> batch = new ArrayList<>();

  DistinctCounter(Database db) {
    this.db = db;
    db.update("CREATE TEMP TABLE IF NOT EXISTS tally (text TEXT NOT NULL, voter INTEGER NOT NULL)");
  }

  public void add(String text, long voter) {
    batch.add(text);
    batch.add(voter);
    if (batch.size() == 2 * BATCH) {
      db.update(INSERT_BATCH, batch.toArray());
      batch.clear();
    }
  }

  /** Hands over, in order, the texts that have enough voters. Returns how many had too few. */
  public long drain(ToLongFunction<String> enough, Consumer<String> action) {
    for (int i = 0; i < batch.size(); i += 2) {
      db.update(INSERT, batch.get(i), batch.get(i + 1));
    }
    batch.clear();
    AtomicLong tooFew = new AtomicLong();
    db.forEach(
        "SELECT text, count(DISTINCT voter) FROM tally GROUP BY text",
        row -> {
          if (row.getLong(2) >= enough.applyAsLong(row.getString(1))) {
            action.accept(row.getString(1));
          } else {
            tooFew.incrementAndGet();
          }
        });
    db.update("DELETE FROM tally");
    return tooFew.get();
  }
}
