package dev.sitewalk.cli.report;

import dev.sitewalk.RunResult;
import dev.sitewalk.cli.output.ComparisonText;
import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.compare.Comparison;
import dev.sitewalk.compare.Coverage;
import dev.sitewalk.compare.StrategyResult;
import dev.sitewalk.options.Address;
import dev.sitewalk.result.Change;
import dev.sitewalk.result.Edit;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Section;
import dev.sitewalk.result.Summary;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the report's template shows, as the maps and lists that it reads. */
final class ReportModel {

  private static final int MAX_EXAMPLES = 200;

  private final Comparison comparison;
  private final RunResult result;
  private final Summary summary;
  private final boolean crawl;
  private final String origin;

  ReportModel(RunResult result, Comparison comparison, boolean crawl) {
    this.result = result;
    this.comparison = comparison;
    this.summary = result.summary();
    this.crawl = crawl;
    this.origin = Address.of(result.site(), Setting.START).origin();
  }

  Map<String, Object> toScope() {
    ProblemList problems = new ProblemList(result, origin);
    UrlTable table = new UrlTable(result, origin);
    boolean firstRun = summary.added() == summary.listed() && summary.removed() == 0;
    Map<String, Object> scope = new HashMap<>();
    scope.put("crawl", crawl);
    scope.put("title", crawl ? "Sitemap report" : "Crawl strategy comparison");
    scope.put("site", result.site());
    scope.put("counts", counts(problems));
    scope.put(
        "warnings",
        Stream.of(Finding.Kind.values())
            .filter(kind -> kind.isSiteWide() && kind.severity() != Finding.Severity.NOTE)
            .flatMap(kind -> result.findings(kind).stream())
            .map(finding -> OptionNames.format(finding.detail()))
            .toList());
    scope.put(
        "learned",
        Stream.of(Finding.Kind.LEARNED_RULE, Finding.Kind.THIN_PAGES)
            .flatMap(kind -> result.findings(kind).stream())
            .map(finding -> OptionNames.format(finding.detail()).replace(origin + "/", "/"))
            .toList());
    scope.put(
        "uncounted",
        result.findings(Finding.Kind.UNCOUNTED_CHANGE).stream()
            .map(finding -> OptionNames.format(finding.detail()))
            .toList());
    scope.put("groups", problems.groups());
    scope.put("firstRun", firstRun);
    scope.put(
        "changes",
        firstRun
            ? List.of()
            : Stream.of(Change.values())
                .map(this::change)
                .filter(list -> list.containsKey("any"))
                .toList());
    scope.put(
        "reasons",
        summary.leftOut().entrySet().stream()
            .map(
                entry ->
                    Map.of(
                        "name",
                        entry.getKey(),
                        "meaning",
                        entry.getKey().meaning(),
                        "count",
                        Words.number(entry.getValue())))
            .toList());
    scope.put("tree", folder(result.sections(), Math.max(1, summary.listed()), true));
    scope.put("verdict", comparison.verdict());
    scope.put("partial", comparison.partial());
    scope.put(
        "overlap",
        "Every strategy reached "
            + Words.number(comparison.reachedByAll())
            + " of the "
            + Words.count(comparison.reachedByAny(), "page")
            + " that any did.");
    scope.put("checkpoints", Comparison.CHECKPOINTS.stream().map(this::checkpoint).toList());
    scope.put(
        "exclusives",
        comparison.strategies().stream()
            .map(
                strategy ->
                    urls(
                        "Only " + strategy.name() + " reached",
                        strategy.only(),
                        url -> link(url, origin)))
            .filter(list -> list.containsKey("any"))
            .toList());
    scope.put("charts", UrlTable.json(charts()));
    scope.put("rows", table.rows());
    scope.put("rowsCut", table.cut() == 0 ? List.of() : List.of(Words.count(table.cut(), "URL")));
    return scope;
  }

  private List<Map<String, Object>> counts(ProblemList problems) {
    int outside = summary.leftOut().getOrDefault(Reason.OUT_OF_SCOPE, 0);
    int leftOut = summary.leftOut().values().stream().mapToInt(Integer::intValue).sum() - outside;
    int broken = result.findings(Finding.Kind.BROKEN_LINK).size();
    if (!crawl) {
      return List.of(
          count(comparison.budget(), "URL", "fetched by each strategy", false),
          count(comparison.reachedByAny(), "page", "reached by any", false),
          count(comparison.reachedByAll(), "page", "reached by all", false),
          count(broken, "broken link", "", true));
    }
    return List.of(
        count(summary.listed(), "page", "listed", false),
        count(leftOut, "URL", "of the site left out", false),
        count(broken, "broken link", "", true),
        count(problems.total() - broken, "other thing", "to fix", true));
  }

  private static Map<String, Object> count(long value, String noun, String rest, boolean bad) {
    return Map.of(
        "value",
        Words.number(value),
        "label",
        noun + (value == 1 ? " " : "s ") + rest,
        "bad",
        bad && value > 0);
  }

  private Map<String, Object> change(Change change) {
    String name = change.toString();
    return urls(
        name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1),
        result.changes(change),
        details -> {
          Map<String, Object> item = new HashMap<>(link(details.page().url(), origin));
          Edit edit = details.lastEdit();
          if (change == Change.CHANGED && edit != null) {
            item.put("edit", edit.describe());
          }
          return item;
        });
  }

  private <T> Map<String, Object> urls(
      String title, List<T> items, Function<T, Map<String, Object>> link) {
    int count = items.size();
    Map<String, Object> list =
        new HashMap<>(
            Map.of(
                "title",
                title,
                "total",
                Words.number(count),
                "pages",
                items.stream().limit(MAX_EXAMPLES).map(link).toList(),
                "morePages",
                more(count - MAX_EXAMPLES)));
    if (count > 0) {
      list.put("any", true);
    }
    return list;
  }

  private static Map<String, Object> folder(Section folder, int total, boolean open) {
    return Map.of(
        "name",
        folder.name(),
        "count",
        Words.number(folder.pages()),
        "share",
        Math.max(1, 100L * folder.pages() / total),
        "open",
        open,
        "branches",
        !folder.children().isEmpty(),
        "children",
        folder.children().stream().map(child -> folder(child, total, false)).toList(),
        "others",
        more(folder.otherPages()));
  }

  private Map<String, Object> checkpoint(int percent) {
    return Map.of(
        "percent",
        percent,
        "fetches",
        Words.number(comparison.fetchesAt(percent)),
        "lines",
        comparison.strategies().stream()
            .map(
                strategy -> {
                  Coverage at = strategy.at(percent);
                  return Map.of(
                      "name",
                      strategy.name(),
                      "pages",
                      Words.number(at.pages()),
                      "sections",
                      Words.number(at.sections()),
                      "rank",
                      Words.percent(at.rankShare()),
                      "frontier",
                      Words.number(at.peakFrontier()),
                      "depths",
                      ComparisonText.depths(at));
                })
            .toList());
  }

  private Map<String, Object> charts() {

    return Map.of(
        "origin",
        origin,
        "depths",
        result.depths(),
        "perStrategy",
        !crawl && comparison.reachedByAll() < comparison.reachedByAny(),
        "strategies",
        comparison.strategies().stream().map(ReportModel::curve).toList());
  }

  private static Map<String, Object> curve(StrategyResult result) {
    return Map.of(
        "name",
        result.name(),
        "depths",
        result.at(100).depths(),
        "points",
        result.curve().stream()
            .map(
                at ->
                    List.of(
                        at.fetches(),
                        Math.round(at.rankShare() * 1000) / 10.0,
                        at.pages(),
                        at.sections(),
                        at.pagesFrom(3)))
            .distinct()
            .toList());
  }

  /** Every URL here is a normalised http or https one, so it is safe as a link. */
  static Map<String, Object> link(String url, String origin) {
    return Map.of("url", url, "text", UrlTable.shortened(url, origin));
  }

  /** Returns a count that the template shows only if it is above zero. */
  static List<String> more(long count) {
    return count > 0 ? List.of(Words.number(count)) : List.of();
  }
}
