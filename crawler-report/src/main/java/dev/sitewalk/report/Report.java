package dev.sitewalk.report;

import dev.sitewalk.RunResult;
import dev.sitewalk.compare.Comparison;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.text.Addresses;
import dev.sitewalk.text.Setting;
import java.io.IOException;
import java.io.Writer;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A run as one HTML file that needs nothing else.
 *
 * @param names what each setting is called in messages
 */
public record Report(RunResult result, Function<Setting, String> names, LocalDate date) {
  /** Writes a crawl's report, with what to fix first and strategies only if they are given. */
  public void writeCrawl(@Nullable Comparison comparison, Writer out) throws IOException {
    Presenter presenter = Presenter.standalone(result, names);
    write(
        presenter,
        comparison,
        Map.of(
            "crawl",
            true,
            "title",
            "Sitemap report",
            "overview",
            Overview.ofCrawl(presenter, Set.of()),
            "changes",
            ChangeList.of(presenter)),
        out);
  }

  /** Writes a comparison's report, with the strategies first. */
  public void writeComparison(Comparison comparison, Writer out) throws IOException {
    Presenter presenter = Presenter.standalone(result, names);
    write(
        presenter,
        comparison,
        Map.of(
            "title",
            "Crawl strategy comparison",
            "overview",
            Overview.ofComparison(presenter, comparison)),
        out);
  }

  private void write(
      Presenter presenter, @Nullable Comparison comparison, Map<String, Object> own, Writer out)
      throws IOException {
    Map<String, Object> scope = new HashMap<>(own);
    scope.putAll(
        Map.of(
            "site", Addresses.readable(result.site()),
            "date", date,
            "version", HttpOptions.VERSION,
            "style", Templates.style(),
            "script", Templates.script(),
            "problems", ProblemList.of(presenter),
            "structure", Structure.of(presenter),
            "table", UrlTable.of(presenter)));
    if (comparison != null) {
      scope.put("comparison", ComparisonView.of(comparison, presenter));
    }
    new Templates().fill("report", scope, out);
  }
}
