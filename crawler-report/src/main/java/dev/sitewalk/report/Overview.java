package dev.sitewalk.report;

import dev.sitewalk.RunResult;
import dev.sitewalk.compare.Comparison;
import dev.sitewalk.compare.HeadToHead;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Summary;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The top of a report: what must be known before anything else is believed, and the counts. */
public record Overview(List<Alert> alerts, List<Count> counts, List<String> warnings) {
  /** Something that limits what the report can say. */
  public record Alert(String headline, String text) {}

  /** A headline figure. */
  public record Count(String value, String label, boolean bad) {
    static Count of(long value, String noun, String rest, boolean bad) {
      return new Count(
          Words.number(value), noun + (value == 1 ? " " : "s ") + rest, bad && value > 0);
    }
  }

  /** {@code elsewhere} are the kinds of warning that the page shows in another place. */
  public static Overview ofCrawl(Presenter presenter, Set<Finding.Kind> elsewhere) {
    RunResult result = presenter.result();
    Summary summary = result.summary();
    int leftOut =
        summary.leftOut().entrySet().stream()
            .filter(each -> each.getKey() != Reason.OUT_OF_SCOPE)
            .mapToInt(Map.Entry::getValue)
            .sum();
    int broken = result.findings(Finding.Kind.BROKEN_LINK).size();
    List<Alert> alerts = new ArrayList<>();
    Message problem = result.run().problem();
    if (problem != null) {
      alerts.add(
          new Alert(
              "The old sitemap stands: this crawl was not published.", presenter.words(problem)));
    }
    if (summary.failed() > 0 && !elsewhere.contains(Finding.Kind.FETCH_FAILED)) {
      alerts.add(
          new Alert(
              Words.count(summary.failed(), "page") + " could not be fetched.",
              "Those that were fetched before stay listed for up to a week, as they were then. “What to fix” names them."));
    }
    if (result.isCutShort()) {
      alerts.add(
          new Alert(
              "This crawl was cut short.",
              presenter.words(result.limits())
                  + " kept it from the rest of the site, where there may be more pages and more to fix."));
    }
    if (problem == null && summary.removed() > summary.listed()) {
      alerts.add(
          new Alert(
              "Most of the sitemap is gone.",
              Words.count(summary.removed(), "page")
                  + " left it with this crawl. The changes say why."));
    }
    return new Overview(
        alerts,
        List.of(
            Count.of(
                summary.listed(), "page", problem == null ? "listed" : "would be listed", false),
            Count.of(leftOut, "URL", "of the site left out", false),
            Count.of(broken, "broken link", "", true),
            Count.of(ProblemList.count(result) - broken, "other thing", "to fix", true)),
        warnings(presenter, elsewhere));
  }

  static Overview ofComparison(Presenter presenter, Comparison comparison) {
    HeadToHead pair = comparison.headToHead();
    return new Overview(
        List.of(),
        List.of(
            Count.of(
                comparison.fetchesAt(pair.percent()),
                "URL",
                "fetched by each"
                    + (pair.percent() == 100 ? "" : ", of " + Words.number(comparison.budget())),
                false),
            Count.of(pair.both(), "page", "reached by both", false),
            Count.of(
                pair.first().pages().size(),
                "page",
                "reached by " + pair.first().strategy() + " alone",
                false),
            Count.of(
                pair.second().pages().size(),
                "page",
                "reached by " + pair.second().strategy() + " alone",
                false)),
        warnings(presenter, Set.of()));
  }

  private static List<String> warnings(Presenter presenter, Set<Finding.Kind> elsewhere) {
    return presenter.sentences(
        Stream.of(Finding.Kind.values())
            .filter(
                kind ->
                    kind.isSiteWide()
                        && kind.severity() != Finding.Severity.NOTE
                        && !elsewhere.contains(kind)));
  }
}
