package dev.sitewalk.report;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.compare.Comparison;
import dev.sitewalk.compare.Coverage;
import dev.sitewalk.compare.CoverageMap;
import dev.sitewalk.compare.DeepPage;
import dev.sitewalk.compare.HeadToHead;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.Page;
import dev.sitewalk.text.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison as the template shows it. Its lists carry their own downloads. */
public final class ComparisonView {
  private static final int PAGES_SHOWN = 50;
  private static final int SECTIONS_NAMED = 12;

  private final Comparison comparison;
  private final Presenter presenter;

  private ComparisonView(Comparison comparison, Presenter presenter) {
    this.comparison = comparison;
    this.presenter = presenter;
  }

  public static Map<String, @Nullable Object> of(Comparison comparison, Presenter presenter) {
    return new ComparisonView(comparison, presenter).scope();
  }

  private Map<String, @Nullable Object> scope() {
    HeadToHead pair = comparison.headToHead();
    CoverageMap map = comparison.map();
    Map<String, @Nullable Object> scope = new HashMap<>();
    scope.put("first", pair.first().strategy());
    scope.put("second", pair.second().strategy());
    scope.put("verdict", comparison.verdict());
    scope.put("partial", comparison.partial());
    scope.put("budget", comparison.budget());
    scope.put("fetches", comparison.fetchesAt(pair.percent()));
    scope.put(
        "sample",
        map.dots().size() < map.pages()
            ? Words.number(map.dots().size()) + " of " + Words.number(map.pages())
            : null);
    scope.put("sides", List.of(side(pair.first()), side(pair.second())));
    scope.put("advice", comparison.deepPages().isEmpty() ? null : advice());
    scope.put(
        "meanings",
        comparison.strategies().stream()
            .map(each -> Map.of("name", each.name(), "meaning", meaning(each.strategy())))
            .toList());
    scope.put("checkpoints", Comparison.CHECKPOINTS.stream().map(this::checkpoint).toList());
    scope.put("data", ComparisonData.json(comparison, presenter));
    return scope;
  }

  private Map<String, Object> side(HeadToHead.Side side) {
    int sections = side.sections().size();
    String named =
        side.sections().stream()
            .limit(SECTIONS_NAMED)
            .map(section -> section.name() + " (" + Words.number(section.pages()) + ")")
            .collect(joining(", "));
    int fetches = comparison.fetchesAt(comparison.headToHead().percent());
    return Map.of(
        "name",
        side.strategy(),
        "total",
        Words.number(side.pages().size()),
        "after",
        Words.number(fetches) + (fetches == 1 ? " fetch" : " fetches"),
        "sections",
        sections == 0
            ? "It was in no section that the other missed."
            : "Only it reached "
                + Words.count(sections, "section")
                + ": "
                + named
                + (sections > SECTIONS_NAMED ? " and more." : "."),
        "pages",
        side.pages().stream()
            .limit(PAGES_SHOWN)
            .map(
                page ->
                    Map.of(
                        "link",
                        presenter.link(page.url(), page.title()),
                        "clicks",
                        page.depth() == null ? "" : Words.count(page.depth(), "click")))
            .toList(),
        "cut",
        Stream.ofNullable(Presenter.more(side.pages().size() - PAGES_SHOWN)).toList(),
        "csv",
        Download.carried(
            Download.fileName(presenter.result().site(), "only-" + side.strategy() + ".csv"),
            Table.<Page>of(
                "url,title,depth",
                side.pages()::forEach,
                page -> new @Nullable Object[] {page.url(), page.title(), page.depth()})));
  }

  private Map<String, Object> advice() {
    return Map.of(
        "pages",
        comparison.deepPages().stream()
            .map(
                deep ->
                    Map.of(
                        "link", presenter.link(deep.page().url(), deep.page().title()),
                        "hub", presenter.link(deep.hub().url(), null),
                        "gain", deep.gain() + "."))
            .toList(),
        "csv",
        Download.carried(
            Download.fileName(presenter.result().site(), "deep-pages.csv"),
            Table.<DeepPage>of(
                "url,depth,link_from,depth_with_link,pages_behind",
                comparison.deepPages()::forEach,
                deep ->
                    new @Nullable Object[] {
                      deep.page().url(),
                      deep.page().depth(),
                      deep.hub().url(),
                      deep.depthWithLink(),
                      deep.behind()
                    })));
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
                      "name", strategy.name(),
                      "pages", Words.number(at.pages()),
                      "sections", Words.number(at.sections()),
                      "rank", Words.percent(at.rankShare()),
                      "frontier", Words.number(at.peakFrontier()),
                      "depths", at.describeDepths());
                })
            .toList());
  }

  private static String meaning(Strategy strategy) {
    return switch (strategy) {
      case BFS -> "goes level by level";
      case DFS -> "follows each trail to its end";
      case HYBRID -> "goes level by level at first, and then follows trails";
      case BEST_FIRST -> "takes the most linked page next";
    };
  }
}
