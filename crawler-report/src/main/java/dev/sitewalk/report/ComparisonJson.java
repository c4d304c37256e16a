package dev.sitewalk.report;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.compare.Comparison;
import dev.sitewalk.compare.Coverage;
import dev.sitewalk.compare.DeepPage;
import dev.sitewalk.compare.HeadToHead;
import dev.sitewalk.compare.StrategyResult;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.Section;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A comparison as JSON. docs/strategies.md describes it. */
public final class ComparisonJson {
  private ComparisonJson() {}

  /** The lists of URLs are read from the store as they are written. */
  public static Map<String, Object> of(String site, Comparison comparison) {
    HeadToHead pair = comparison.headToHead();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("site", site);
    json.put("budget", comparison.budget());
    json.put("partialGraph", comparison.partial());
    json.put("reachedByAll", comparison.reachedByAll());
    json.put("reachedByAny", comparison.reachedByAny());
    json.put("verdict", comparison.verdict());
    json.put(
        "headToHead",
        new TreeMap<>(
            Map.of(
                "percent",
                pair.percent(),
                "both",
                pair.both(),
                "sides",
                List.of(of(pair.first()), of(pair.second())))));
    json.put("deepPages", comparison.deepPages().stream().map(ComparisonJson::of).toList());
    json.put("strategies", comparison.strategies().stream().map(ComparisonJson::of).toList());
    return json;
  }

  private static Map<String, Object> of(StrategyResult result) {
    Map<String, Coverage> checkpoints = new LinkedHashMap<>();
    Comparison.CHECKPOINTS.forEach(percent -> checkpoints.put(percent + "%", result.at(percent)));
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("name", result.name());
    json.put("checkpoints", checkpoints);
    json.put("urls", result.urls());
    json.put("only", result.only());
    return json;
  }

  private static Map<String, Object> of(HeadToHead.Side side) {
    Iterable<String> urls = () -> side.pages().stream().map(Page::url).iterator();
    return new TreeMap<>(
        Map.of(
            "name",
            side.strategy().toString(),
            "pages",
            urls,
            "sections",
            side.sections().stream().map(Section::name).toList()));
  }

  private static Map<String, Object> of(DeepPage deep) {
    return new TreeMap<>(
        Map.of(
            "url",
            deep.page().url(),
            "depth",
            requireNonNull(deep.page().depth()),
            "linkFrom",
            deep.hub().url(),
            "behind",
            deep.behind()));
  }
}
