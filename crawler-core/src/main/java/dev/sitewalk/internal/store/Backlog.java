package dev.sitewalk.internal.store;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows that are yet to be inserted. One statement for many costs far less than one for each. */
final class Backlog {
  private static final int ROWS_OF_A_BATCH = 16;

  private final BiConsumer<String, @Nullable Object[]> execute;
  private final Map<String, Batch> batches = new LinkedHashMap<>();
  private boolean any;

  private final class Batch {
    final List<@Nullable Object> values = new ArrayList<>();

    /** The statements for one row, for two, and so on. */
    final List<String> statements;

    int rows;

    Batch(String insertInto, int columns) {
      String row = "(?" + ", ?".repeat(columns - 1) + ")";
      statements =
          Stream.iterate(insertInto + " VALUES " + row, sql -> sql + ", " + row)
              .limit(ROWS_OF_A_BATCH)
              .toList();
    }

    void add(@Nullable Object[] row) {
      Collections.addAll(values, row);
      if (++rows == ROWS_OF_A_BATCH) {
        write();
      }
    }

    void write() {
      if (rows > 0) {
        String sql = statements.get(rows - 1);
        @Nullable Object[] all = values.toArray();
        rows = 0;
        values.clear();
        execute.accept(sql, all);
      }
    }
  }

  Backlog(BiConsumer<String, @Nullable Object[]> execute) {
    this.execute = execute;
  }

  /** {@code insertInto} is a statement up to its {@code VALUES}. */
  void add(String insertInto, @Nullable Object[] row) {
    any = true;
    batches.computeIfAbsent(insertInto, unused -> new Batch(insertInto, row.length)).add(row);
  }

  void write() {
    if (any) {
      any = false;
      batches.values().forEach(Batch::write);
    }
  }

  void drop() {
    batches.clear();
  }
}
