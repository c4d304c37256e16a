package dev.sitewalk.report;

import dev.sitewalk.compare.Comparison;
import dev.sitewalk.compare.Coverage;
import dev.sitewalk.compare.CoverageMap;
import dev.sitewalk.compare.HeadToHead;
import dev.sitewalk.compare.StrategyResult;
import dev.sitewalk.text.Addresses;
import dev.sitewalk.text.Words;
import java.util.List;
import java.util.Map;

/** What the charts and the map of a comparison are drawn from. */
final class ComparisonData {
  /** With more dots than this, a dot is named by its section alone. */
  private static final int NAMED_DOTS = 20_000;

  private ComparisonData() {}

  static String json(Comparison comparison, Presenter presenter) {
    HeadToHead pair = comparison.headToHead();
    return Templates.json(
        Map.of(
            "pair",
                List.of(pair.first().strategy().toString(), pair.second().strategy().toString()),
            "strategies", comparison.strategies().stream().map(ComparisonData::curve).toList(),
            "map", map(comparison.map(), presenter)));
  }

  private static Map<String, Object> map(CoverageMap map, Presenter presenter) {
    List<CoverageMap.Dot> dots = List.copyOf(map.dots());
    return Map.of(
        "sections",
            map.sections().stream()
                .map(
                    name ->
                        name.equals("/")
                            ? "other pages"
                            : Addresses.readable(name.substring(1, name.length() - 1)))
                .toList(),
        "section", dots.stream().mapToInt(CoverageMap.Dot::section).toArray(),
        "depth", dots.stream().mapToInt(CoverageMap.Dot::depth).toArray(),
        "first", dots.stream().mapToInt(CoverageMap.Dot::first).toArray(),
        "second", dots.stream().mapToInt(CoverageMap.Dot::second).toArray(),
        "urls",
            dots.size() > NAMED_DOTS
                ? List.of()
                : dots.stream()
                    .map(dot -> Words.cut(presenter.address(dot.url().get()), 150))
                    .toList());
  }

  private static Map<String, Object> curve(StrategyResult result) {
    return Map.of(
        "name",
        result.name(),
        "points",
        result.curve().stream()
            .map(
                at ->
                    List.of(
                        at.fetches(),
                        Math.round(at.rankShare() * 1000) / 10.0,
                        at.pages(),
                        at.sections(),
                        at.pagesFrom(Coverage.DEEP)))
            .distinct()
            .toList());
  }
}
