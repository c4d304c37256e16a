package dev.sitewalk.report;

import dev.sitewalk.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Records with named columns, which are read from a run as they are written. */
public record Table(List<String> columns, Consumer<Consumer<List<@Nullable Object>>> rows) {
  private interface RowWriter {
    void write(List<@Nullable Object> values) throws IOException;
  }

  /** Ends the reading of a table early. */
  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** Returns a table with a row for each item. */
  static <T> Table of(
      String columns, Consumer<Consumer<T>> items, Function<T, @Nullable Object[]> row) {
    return new Table(
        List.of(columns.split(",", -1)),
        each -> items.accept(item -> each.accept(Arrays.asList(row.apply(item)))));
  }

  public void writeCsv(Writer out) throws IOException {
    writeCsv(out, Long.MAX_VALUE);
  }

  /** Writes so many rows at most, and returns whether those were all. */
  boolean writeCsv(Writer out, long most) throws IOException {
    // Without a byte order mark, Excel garbles text that is not ASCII.
    out.write('\uFEFF');
    CSVPrinter csv = new CSVPrinter(out, CSVFormat.RFC4180);
    csv.printRecord(columns);
    try {
      forEach(
          values -> {
            if (csv.getRecordCount() > most) {
              throw new Enough();
            }
            csv.printRecord(values.stream().map(Table::cell).toList());
          });
      return true;
    } catch (Enough cut) {
      return false;
    }
  }

  public void writeJsonLines(Writer out) throws IOException {
    forEach(values -> out.append(Templates.JSON.writeValueAsString(record(values))).append('\n'));
  }

  Map<String, @Nullable Object> record(List<@Nullable Object> values) {
    Map<String, @Nullable Object> record = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      Object value = values.get(i);
      record.put(
          columns.get(i),
          value == null || value instanceof Number || value instanceof Boolean
              ? value
              : value.toString());
    }
    return record;
  }

  private void forEach(RowWriter writer) {
    rows.accept(
        values -> {
          try {
            writer.write(values);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** A spreadsheet would run a title such as {@code =1+1}; an apostrophe keeps it text. */
  private static String cell(@Nullable Object value) {
    String text = value == null ? "" : Words.harmless(value.toString());
    return !text.isBlank() && "=+-@".indexOf(text.strip().charAt(0)) >= 0 ? "'" + text : text;
  }
}
