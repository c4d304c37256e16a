package dev.sitewalk.cli.report;

import dev.sitewalk.cli.output.ComparisonText;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.insight.Comparison;
import dev.sitewalk.internal.insight.Comparison.StrategyResult;
import dev.sitewalk.internal.insight.Coverage;
import dev.sitewalk.internal.insight.Folder;
import dev.sitewalk.internal.insight.Problems;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.result.Change;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Summary;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the report's template shows, as the maps and lists that it reads. */
final class ReportModel {
  private static final int SHOWN_AT_FIRST = 8;
  private static final int MAX_EXAMPLES = 200;

  private final Comparison comparison;
  private final Listing listing;
  private final Verdicts verdicts;
  private final Summary summary;
  private final boolean crawl;
  private final String origin;

  ReportModel(Comparison comparison, boolean crawl) {
    this.comparison = comparison;
    this.listing = comparison.listing();
    this.verdicts = listing.verdicts();
    this.summary = listing.summarise();
    this.crawl = crawl;
    this.origin = listing.rules().site().publicRoot().origin();
  }

  Map<String, Object> toScope() {
    List<Problems.Group> problems = new Problems(listing).groups();
    UrlTable table = new UrlTable(listing, origin);
    boolean firstRun = summary.added() == summary.listed() && summary.removed() == 0;
    Map<String, Object> scope = new HashMap<>();
    scope.put("crawl", crawl);
    scope.put("title", crawl ? "Sitemap report" : "Crawl strategy comparison");
    scope.put("site", listing.rules().site().publicRoot().toString());
    scope.put("counts", counts(problems));
    scope.put(
        "warnings",
        summary.warnings().stream()
            .filter(
                warning ->
                    warning.startsWith("Most pages")
                        || warning.contains("login")
                        || warning.contains("--render"))
            .toList());
    scope.put("groups", problems.stream().map(this::group).toList());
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
    scope.put("tree", folder(Folder.of(listing), Math.max(1, summary.listed()), true));
    scope.put("verdict", comparison.verdict());
    scope.put("partial", comparison.isPartial());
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
        comparison.results().stream()
            .map(
                result -> urls("Only " + result.name() + " reached", () -> comparison.only(result)))
            .filter(list -> list.containsKey("any"))
            .toList());
    scope.put("charts", UrlTable.json(charts()));
    scope.put("rows", table.rows());
    scope.put("rowsCut", table.cut() == 0 ? List.of() : List.of(Words.count(table.cut(), "URL")));
    return scope;
  }

  private List<Map<String, Object>> counts(List<Problems.Group> problems) {
    int outside = summary.leftOut().getOrDefault(Reason.OUT_OF_SCOPE, 0);
    int leftOut = summary.leftOut().values().stream().mapToInt(Integer::intValue).sum() - outside;
    int broken = (int) verdicts.ids().filter(listing.seedFindings()::isBrokenLink).count();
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
        count(
            problems.stream().mapToInt(Problems.Group::total).sum() - broken,
            "other thing",
            "to fix",
            true));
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

  private Map<String, Object> group(Problems.Group group) {
    List<Map<String, Object>> items =
        group.problems().stream()
            .<Map<String, Object>>map(
                problem ->
                    Map.of(
                        "link",
                        link(problem.url()),
                        "detail",
                        problem.detail().replace(origin + "/", "/"),
                        "hasPages",
                        !problem.pages().isEmpty(),
                        "relation",
                        group.relation() + " " + Words.count(problem.pageCount(), "page"),
                        "pages",
                        problem.pages().stream().map(this::link).toList(),
                        "morePages",
                        more(problem.pageCount() - problem.pages().size())))
            .toList();
    int first = Math.min(SHOWN_AT_FIRST, items.size());
    return Map.of(
        "title",
        group.title(),
        "advice",
        group.advice(),
        "total",
        Words.number(group.total()),
        "first",
        items.subList(0, first),
        "rest",
        items.subList(first, items.size()),
        "restCount",
        more(items.size() - first),
        "cut",
        more(group.total() - items.size()));
  }

  private Map<String, Object> change(Change change) {
    String name = change.toString();
    return urls(
        name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1),
        () -> verdicts.ids().filter(id -> listing.change(id) == change));
  }

  private Map<String, Object> urls(String title, Supplier<IntStream> ids) {
    long count = ids.get().count();
    Map<String, Object> list =
        new HashMap<>(
            Map.of(
                "title",
                title,
                "total",
                Words.number(count),
                "pages",
                ids.get().limit(MAX_EXAMPLES).mapToObj(listing::address).map(this::link).toList(),
                "morePages",
                more(count - MAX_EXAMPLES)));
    if (count > 0) {
      list.put("any", true);
    }
    return list;
  }

  private static Map<String, Object> folder(Folder folder, int total, boolean open) {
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
        comparison.results().stream()
            .map(
                result -> {
                  Coverage at = result.at(percent);
                  return Map.of(
                      "name",
                      result.name(),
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
    int[] depths = new int[Coverage.DEEPEST + 1];
    verdicts
        .ids()
        .filter(verdicts::isListed)
        .map(verdicts::depth)
        .filter(depth -> depth >= 0)
        .forEach(depth -> depths[Math.min(depth, Coverage.DEEPEST)]++);
    return Map.of(
        "origin",
        origin,
        "depths",
        depths,
        "perStrategy",
        !crawl && comparison.reachedByAll() < comparison.reachedByAny(),
        "strategies",
        comparison.results().stream().map(ReportModel::curve).toList());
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
  private Map<String, Object> link(String url) {
    return Map.of("url", url, "text", UrlTable.shortened(url, origin));
  }

  /** Returns a count that the template shows only if it is above zero. */
  private static List<String> more(long count) {
    return count > 0 ? List.of(Words.number(count)) : List.of();
  }
}
