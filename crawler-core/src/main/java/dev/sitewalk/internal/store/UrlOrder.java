package dev.sitewalk.internal.store;

import java.util.Arrays;
import java.util.BitSet;
import java.util.StringTokenizer;

/** Some URLs in the order of their text. It reads the index only as far as it is asked to. */
public final class UrlOrder {
  private static final int FEW = 5000;
  private static final int STEP = 50_000;

  private final Database db;
  private final BitSet ids;
  private final IntColumn sorted = new IntColumn();
  private int known;
  private String reached = "";

  UrlOrder(Database db, BitSet ids) {
    this.db = db;
    this.ids = ids;
  }

  /** Returns the id at a place, from 0. */
  public int get(int place) {
    if (known == 0 && ids.cardinality() <= FEW) {
      db.forEach(
          "SELECT id FROM url WHERE id IN (SELECT value FROM json_each(?)) ORDER BY text",
          row -> sorted.set(known++, row.getInt(1)),
          Arrays.toString(ids.stream().toArray()));
    }
    while (known <= place) {
      readOn();
    }
    return sorted.get(place);
  }

  /** One call for many ids is several times quicker than a call for each. */
  private void readOn() {
    db.forEach(
        "SELECT group_concat(id), max(text) FROM (SELECT id, text FROM url WHERE text > ? ORDER BY text LIMIT ?)",
        row -> {
          for (var each = new StringTokenizer(row.getString(1), ","); each.hasMoreTokens(); ) {
            int id = Integer.parseInt(each.nextToken());
            if (ids.get(id)) {
              sorted.set(known++, id);
            }
          }
          reached = row.getString(2);
        },
        reached,
        STEP);
  }
}
