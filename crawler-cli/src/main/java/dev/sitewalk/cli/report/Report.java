package dev.sitewalk.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.mustachejava.DefaultMustacheFactory;
import dev.sitewalk.RunResult;
import dev.sitewalk.cli.output.OutputFile;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.compare.Comparison;
import dev.sitewalk.options.HttpOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code --report}: one HTML file that needs nothing else. */
public final class Report {
  private static final String FOLDER = "dev/sitewalk/cli/report";
  private static final String CHARTS =
      "META-INF/resources/webjars/chart.js/4.5.1/dist/chart.umd.min.js";

  private final OutputFile file;
  private final Clock clock;

  public Report(Path path, Clock clock) {
    if (!path.toString().matches("(?i).*\\.html?")) {
      throw new UsageException("--report", "--report takes a file named *.html, not " + path + ".");
    }
    this.file = new OutputFile(path);
    this.clock = clock;
  }

  /** Writes a crawl's report, with what to fix first. Returns the file. */
  public Path ofCrawl(RunResult result, Comparison comparison) {
    return write(new ReportModel(result, comparison, true));
  }

  /** Writes a comparison's report, with the strategies first. Returns the file. */
  public Path ofComparison(RunResult result, Comparison comparison) {
    return write(new ReportModel(result, comparison, false));
  }

  private Path write(ReportModel model) {
    Map<String, Object> fixed =
        Map.of(
            "date", LocalDate.ofInstant(clock.instant(), ZoneId.systemDefault()),
            "version", HttpOptions.VERSION,
            "style", resource(FOLDER + "/report.css"),
            "library", resource(CHARTS).replaceAll("//# sourceMappingURL=\\S+", ""),
            "script", resource(FOLDER + "/report.js"));
    List<Object> scopes = new ArrayList<>(List.of(fixed, model.toScope()));
    file.write(
        out -> {
          try {
            new DefaultMustacheFactory(FOLDER).compile("report.mustache").execute(out, scopes);
          } catch (com.github.mustachejava.MustacheException e) {
            if (e.getCause() instanceof IOException cause) {
              throw cause;
            }
            throw e;
          }
        });
    return file.path();
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(Report.class.getResourceAsStream("/" + name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
