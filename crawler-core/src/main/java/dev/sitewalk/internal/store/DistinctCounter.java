package dev.sitewalk.internal.store;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Counts the different voters for each text, in a temporary table that never reaches the state
 * file.
 */
public final class DistinctCounter {

  private final Database db;

  DistinctCounter(Database db) {
    this.db = db;
    db.update("CREATE TEMP TABLE IF NOT EXISTS tally (text TEXT NOT NULL, voter INTEGER NOT NULL)");
  }

  public void add(String text, long voter) {
    db.insertLater("INSERT INTO tally", text, voter);
  }

  /** Hands over, in order, the texts that have enough voters. Returns how many had too few. */
  public long drain(ToLongFunction<String> enough, Consumer<String> action) {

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
