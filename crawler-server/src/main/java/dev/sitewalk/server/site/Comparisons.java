package dev.sitewalk.server.site;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sitewalk.Crawl;
import dev.sitewalk.Crawler;
import dev.sitewalk.compare.Comparison;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.report.ComparisonJson;
import dev.sitewalk.report.ComparisonView;
import dev.sitewalk.report.Presenter;
import dev.sitewalk.report.Templates;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.CrawlListener;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A site's last comparison of BFS and DFS, kept with its state as a part of a page. */
public record Comparisons(Site site) {
  private static final String NOTE = "comparison";
  private static final String JSON_NOTE = "comparisonjson";
  private static final String FAILURE_NOTE = "comparisonfailure";
  private static final List<Strategy> STRATEGIES = List.of(Strategy.BFS, Strategy.DFS);

  /** Returns HTML, which is empty if there has been none. */
  public String last() {
    return site.note(NOTE);
  }

  /** Returns empty text if there has been none. */
  public String lastAsJson() {
    String last = site.note(JSON_NOTE);
    String failure = failure();
    return failure.isEmpty()
        ? last
        : Json.write(
            Json.readStored(last.isEmpty() ? "{}" : last, ObjectNode.class).put("error", failure));
  }

  /** Returns why the latest try failed, or empty text if it did not. */
  public String failure() {
    return site.note(FAILURE_NOTE);
  }

  /** A failure leaves the last comparison as it is. */
  void run(int budget, CrawlListener listener, Log log) {
    Map<String, Object> scope = new HashMap<>(Map.of("made", log.time(log.clock().instant())));
    Crawler crawler =
        site.job().with(options -> options.maxPages(budget)).crawler().withListener(listener);
    try (Crawl crawl = crawler.runEach(STRATEGIES)) {
      Comparison comparison = crawl.compare(STRATEGIES);
      scope.put(
          "comparison",
          ComparisonView.of(comparison, Presenter.standalone(crawl.result(), log.names())));
      site.putNote(JSON_NOTE, Json.write(ComparisonJson.of(crawl.result().site(), comparison)));
    } catch (CrawlException e) {
      site.putNote(FAILURE_NOTE, log.describe(e));
      return;
    }
    StringWriter html = new StringWriter();
    try {
      new Templates("dev/sitewalk/server").fill("comparison", scope, html);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    site.putNote(NOTE, html.toString());
    site.putNote(FAILURE_NOTE, "");
  }
}
