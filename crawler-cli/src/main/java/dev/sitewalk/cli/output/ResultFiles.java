package dev.sitewalk.cli.output;

import dev.sitewalk.RunResult;
import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.report.Report;
import dev.sitewalk.report.Table;
import dev.sitewalk.report.Tables;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables and the report that the user asked for. */
public final class ResultFiles {
  private final Map<OutputFile, Function<Tables, Table>> tables = new LinkedHashMap<>();
  private final @Nullable OutputFile report;
  private final Clock clock;

  /** Writes a report. */
  public interface Kind {
    void write(Report report, Writer out) throws IOException;
  }

  public ResultFiles(
      @Nullable Path pages,
      @Nullable Path problems,
      @Nullable Path links,
      @Nullable Path report,
      Clock clock) {
    addTable("--pages", pages, Tables::pages);
    addTable("--problems", problems, Tables::problems);
    addTable("--links", links, Tables::links);
    if (report != null && !report.toString().matches("(?i).*\\.html?")) {
      throw new UsageException(
          "--report", "--report takes a file named *.html, not " + report + ".");
    }
    this.report = report == null ? null : new OutputFile(report);
    this.clock = clock;
    List<Path> all =
        Stream.of(pages, problems, links)
            .filter(Objects::nonNull)
            .map(path -> path.toAbsolutePath().normalize())
            .toList();
    if (Set.copyOf(all).size() < all.size()) {
      throw new UsageException("--pages, --problems and --links each need a file of their own.");
    }
  }

  public boolean isEmpty() {
    return tables.isEmpty() && report == null;
  }

  /** Returns a step for each file, which writes it and returns its name. */
  public List<Supplier<Path>> steps(RunResult result, Kind kind) {
    List<Supplier<Path>> steps = new ArrayList<>();
    tables.forEach(
        (file, table) ->
            steps.add(
                () -> {
                  Table rows = table.apply(new Tables(result, OptionNames::of));
                  return file.write(
                      file.path().toString().matches("(?i).*\\.csv")
                          ? rows::writeCsv
                          : rows::writeJsonLines);
                }));
    OutputFile html = report;
    if (html != null) {
      LocalDate today = LocalDate.ofInstant(clock.instant(), ZoneId.systemDefault());
      steps.add(
          () -> html.write(out -> kind.write(new Report(result, OptionNames::of, today), out)));
    }
    return steps;
  }

  private void addTable(String option, @Nullable Path path, Function<Tables, Table> table) {
    if (path == null) {
      return;
    }
    if (!path.toString().matches("(?i).*\\.(csv|jsonl|ndjson)")) {
      throw new UsageException(
          option, option + " takes a file named *.csv or *.jsonl, not " + path + ".");
    }
    tables.put(new OutputFile(path), table);
  }
}
