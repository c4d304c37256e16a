package dev.sitewalk.cli.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.sitewalk.RunResult;
import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.PageFilter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** {@code --pages}: one record for each URL met, as CSV or JSON Lines. */
public final class Inventory {
  private static final List<String> COLUMNS =
      List.of(
          "url",
          "listed",
          "reason",
          "status",
          "depth",
          "referrer",
          "title",
          "lastmod",
          "change",
          "detail");

  private interface RecordWriter {
    void write(List<@Nullable Object> values) throws IOException;
  }

  private final OutputFile file;
  private final boolean csv;

  public Inventory(Path path) {
    if (!path.toString().matches("(?i).*\\.(csv|jsonl|ndjson)")) {
      throw new UsageException(
          "--pages", "--pages takes a file named *.csv or *.jsonl, not " + path + ".");
    }
    this.csv = path.toString().matches("(?i).*\\.csv");
    this.file = new OutputFile(path);
  }

  /** Returns the file. */
  public Path write(RunResult result) {
    file.write(
        out -> {
          if (csv) {
            writeCsv(result, out);
          } else {
            writeJsonLines(result, out);
          }
        });
    return file.path();
  }

  private static void writeCsv(RunResult result, Writer out) throws IOException {
    // Without a byte order mark, Excel garbles titles that are not ASCII.
    out.write('\uFEFF');
    CSVPrinter csv = new CSVPrinter(out, CSVFormat.RFC4180);
    csv.printRecord(COLUMNS);
    forEach(result, values -> csv.printRecord(values.stream().map(Inventory::cell).toList()));
  }

  private static void writeJsonLines(RunResult result, Writer out) throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out).setRootValueSeparator(null)) {
      forEach(
          result,
          values -> {
            json.writeStartObject();
            for (int i = 0; i < COLUMNS.size(); i++) {
              json.writeObjectField(COLUMNS.get(i), values.get(i));
            }
            json.writeEndObject();
            json.writeRaw('\n');
          });
    }
  }

  private static void forEach(RunResult result, RecordWriter writer) {
    result.forEachPage(
        PageFilter.ALL,
        details -> {
          Page page = details.page();
          try {
            writer.write(
                Arrays.asList(
                    page.url(),
                    page.listed(),
                    text(page.reason()),
                    page.status(),
                    page.depth(),
                    page.referrer(),
                    page.title(),
                    text(page.lastmod()),
                    text(page.change()),
                    details.detail() == null ? null : OptionNames.format(details.detail())));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** A spreadsheet would run a title such as {@code =1+1}; an apostrophe keeps it text. */
  private static String cell(@Nullable Object value) {
    String text = value == null ? "" : Terminal.harmless(value.toString());
    return !text.isBlank() && "=+-@".indexOf(text.strip().charAt(0)) >= 0 ? "'" + text : text;
  }

  private static @Nullable String text(@Nullable Object value) {
    return value == null ? null : value.toString();
  }
}
