package dev.sitewalk.internal.seed;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.text.BomText;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;

/** A list of seeds: a URL or path on each line, or a spreadsheet's export with a column of them. */
final class UrlList {
  private static final int SAMPLE = 1 << 17;
  private static final Pattern URL_HEADING =
      Pattern.compile(
          "(?i)(page |full |landing )?(urls?|address|loc|links?|path|(top |landing )?pages?)");

  private final SeedCollector collector;
  private final boolean namedAsTable;

  /**
   * A column of URLs, as one separator would have it.
   *
   * @param firstRecord where the URLs begin; titles and headings stand above
   * @param certain false if the separator might as well be part of the URLs
   */
  private record Column(char separator, int index, long firstRecord, int urls, boolean certain) {}

  private UrlList(SeedCollector collector, String name) {
    this.collector = collector;
    this.namedAsTable = name.matches("(?i).*\\.[ct]sv(\\.gz)?");
  }

  /** Reads a list, or the lists in a zip archive. */
  static void read(InputStream raw, String name, SeedCollector collector) throws IOException {
    InputStream in = new BufferedInputStream(raw);
    if (ZippedLists.isZip(in)) {
      ZippedLists.read(in, (entry, text) -> new UrlList(collector, entry).readIfOfUrls(text));
    } else {
      new UrlList(collector, name).read(BomText.reader(in));
    }
  }

  /**
   * An export has other tables too, such as one of search queries, of which a few may be addresses.
   */
  private boolean readIfOfUrls(BufferedReader text) throws IOException {
    List<String> lines =
        sampleOf(text)
            .lines()
            .filter(line -> line.chars().anyMatch(Character::isLetterOrDigit))
            .toList();
    long addresses =
        lines.stream()
            .filter(
                line ->
                    Stream.of(line.split("[\t;,|\"]", -1))
                        .map(UrlList::trim)
                        .anyMatch(collector::isLink))
            .count();
    boolean ofUrls = addresses > 0 && 2 * addresses >= lines.size() - 1;
    if (ofUrls) {
      read(text);
    }
    return ofUrls;
  }

  private static String sampleOf(BufferedReader text) throws IOException {
    text.mark(SAMPLE);
    char[] start = new char[SAMPLE];
    String sample = new String(start, 0, IOUtils.read(text, start));
    text.reset();
    return sample;
  }

  private void read(BufferedReader text) throws IOException {
    String sample = sampleOf(text);
    if (sample.indexOf('\0') >= 0) {
      throw new IOException("it is not text; export it as CSV, in UTF-8");
    }
    List<Column> columns = new ArrayList<>();
    for (char separator : "\t;,|".toCharArray()) {
      findColumn(sample, separator).ifPresent(columns::add);
    }
    Column column =
        columns.stream()
            .max(Comparator.comparing(Column::certain).thenComparingInt(Column::urls))
            .orElse(null);
    if (column == null) {
      Lines.forEach(text, this::readLine);
    } else if (column.certain()) {
      readTable(text, column);
    } else {
      throw new IOException(
          "every line has '"
              + column.separator()
              + "' after its URL, which may be a column or part of the URL; add a header row to tell which, such as 'url"
              + column.separator()
              + "clicks' or just 'url'");
    }
  }

  private void readLine(String line, int number) {
    String text =
        trim(line).replaceFirst("^\"(.*)\"$", "$1").replaceFirst("(?<!\\s)\\s++#\\s.*", "");
    if (!isBlankOrComment(text) && !URL_HEADING.matcher(text).matches()) {
      collector.offer(text, number);
    }
  }

  private void readTable(Reader text, Column column) throws IOException {
    try (CSVParser rows = format(column.separator()).get().parse(Lines.bounded(text))) {
      for (CSVRecord row : rows) {
        String cell = column.index() < row.size() ? trim(row.get(column.index())) : "";
        if (row.getRecordNumber() < column.firstRecord()
            || isBlankOrComment(row)
            || URL_HEADING.matcher(cell).matches()) {
          continue;
        }
        // A row that is only a URL, added by hand below the export, has it in the first cell.
        collector.offer(row.size() == 1 ? trim(row.get(0)) : cell, rows.getCurrentLineNumber());
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private Optional<Column> findColumn(String sample, char separator) throws IOException {
    List<CSVRecord> rows =
        format(separator).setLenientEof(true).get().parse(new StringReader(sample)).stream()
            .filter(row -> !isBlankOrComment(row))
            .toList();
    CSVRecord first =
        rows.stream()
            .filter(row -> row.stream().map(UrlList::trim).anyMatch(collector::isAddress))
            .findFirst()
            .orElse(null);
    if (first == null) {
      return Optional.empty();
    }
    Map<Integer, List<CSVRecord>> byColumn = new TreeMap<>();
    rows.forEach(
        row ->
            IntStream.range(0, row.size())
                .filter(i -> collector.isAddress(trim(row.get(i))))
                .forEach(i -> byColumn.computeIfAbsent(i, key -> new ArrayList<>()).add(row)));
    // Of several columns of URLs, the one headed as such wins, then the fullest, then the first.
    ToIntFunction<Integer> headed =
        i ->
            rows.stream()
                    .limit(20)
                    .anyMatch(
                        row -> i < row.size() && URL_HEADING.matcher(trim(row.get(i))).matches())
                ? 1
                : 0;
    int index =
        Collections.max(
            byColumn.keySet(),
            Comparator.comparingInt(headed)
                .thenComparingInt(i -> requireNonNull(byColumn.get(i)).size()));
    List<CSVRecord> data = requireNonNull(byColumn.get(index));
    int firstData = rows.indexOf(data.get(0));
    CSVRecord above = firstData == 0 ? null : rows.get(firstData - 1);
    long split = data.stream().filter(row -> row.size() > 1).count();

    boolean headings = above != null && above.size() > 1 && split * 2 >= data.size();
    boolean oneHeading =
        above != null && above.size() == 1 && URL_HEADING.matcher(trim(above.get(0))).matches();
    boolean allSplit = split == data.size() && !oneHeading;
    boolean plainlyCells =
        namedAsTable
            || sample.contains("\"" + separator)
            || sample.contains(separator + " ")
            || data.stream().allMatch(row -> row.stream().skip(1).allMatch(String::isBlank));
    boolean certain =
        index > 0 || headings || (separator == '\t' && split > 0) || (allSplit && plainlyCells);
    // What follows a separator inside a query, or a semicolon before "name=", is part of the URL.
    boolean inUrl =
        data.stream()
            .allMatch(
                row ->
                    row.get(0).contains("?")
                        || (row.size() > 1 && row.get(1).matches(".*[=/].*|.*\\.html?")));
    long firstRecord =
        (above != null && headed.applyAsInt(index) == 1
                ? rows.stream()
                    .filter(
                        row ->
                            index < row.size()
                                && URL_HEADING.matcher(trim(row.get(index))).matches())
                    .findFirst()
                    .orElse(above)
                : data.get(0))
            .getRecordNumber();
    return certain || (allSplit && !inUrl)
        ? Optional.of(
            new Column(
                separator,
                index,
                Math.min(firstRecord, data.get(0).getRecordNumber()),
                data.size(),
                certain))
        : Optional.empty();
  }

  private static CSVFormat.Builder format(char separator) {
    return CSVFormat.DEFAULT
        .builder()
        .setDelimiter(separator)
        .setIgnoreSurroundingSpaces(true)
        .setTrailingData(true);
  }

  private static boolean isBlankOrComment(CSVRecord row) {
    // A lone "#" heads a column of row numbers.
    return row.stream().allMatch(cell -> trim(cell).isEmpty())
        || (trim(row.get(0)).startsWith("#") && !(trim(row.get(0)).equals("#") && row.size() > 1));
  }

  private static boolean isBlankOrComment(String line) {
    return line.isEmpty() || line.startsWith("#");
  }

  /** Pasted text brings no-break spaces, and joined files a byte order mark in the middle. */
  private static String trim(String text) {
    return text.replace('\u00a0', ' ').replace("\uFEFF", "").replace("\u200B", "").strip();
  }
}
