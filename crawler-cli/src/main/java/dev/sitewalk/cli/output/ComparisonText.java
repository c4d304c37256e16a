package dev.sitewalk.cli.output;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.compare.Comparison;
import dev.sitewalk.compare.Coverage;
import dev.sitewalk.compare.StrategyResult;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A comparison as a terminal table or as JSON. */
public record ComparisonText(String site, Comparison comparison) {
  private static final int EXAMPLES = 3;
  private static final int DEPTH_COLUMNS = 6;

  public List<String> lines() {

    List<String> lines = new ArrayList<>();
    lines.add(site + ", " + Words.number(comparison.budget()) + " fetches for each strategy");
    lines.add("");
    lines.add(
        row(
            "Budget",
            "Strategy",
            "Pages",
            "Sections",
            comparison.partial() ? "PageRank*" : "PageRank",
            "Peak queue",
            "Pages at depth 0 / 1 / 2 / 3 / 4 / 5+"));
    for (int percent : Comparison.CHECKPOINTS) {
      String budget = percent + "%";
      for (StrategyResult result : comparison.strategies()) {
        Coverage at = result.at(percent);
        lines.add(
            row(
                budget,
                result.name(),
                Words.number(at.pages()),
                Words.number(at.sections()),
                Words.percent(at.rankShare()),
                Words.number(at.peakFrontier()),
                depths(at)));
        budget = "";
      }
    }
    if (comparison.partial()) {
      lines.add(
          "* Of the known graph, as are the depths: the budget left some of the site unfetched.");
    }
    lines.add("");
    lines.add(
        "Overlap: every strategy reached "
            + Words.number(comparison.reachedByAll())
            + " of the "
            + Words.count(comparison.reachedByAny(), "page")
            + " that any did.");
    for (StrategyResult result : comparison.strategies()) {
      int only = result.only().size();
      if (only > 0) {
        lines.add(
            "Only "
                + result.name()
                + " reached "
                + Words.count(only, "page")
                + (only > EXAMPLES ? ", such as:" : ":"));
        result.only().stream().limit(EXAMPLES).forEach(url -> lines.add("  " + url));
      }
    }
    lines.add("");
    lines.add(comparison.verdict());
    return lines;
  }

  /** The lists of URLs are read from the store as they are written. */
  public Map<String, Object> toJson() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("site", site);
    json.put("budget", comparison.budget());
    json.put("partialGraph", comparison.partial());
    json.put("reachedByAll", comparison.reachedByAll());
    json.put("reachedByAny", comparison.reachedByAny());
    json.put("verdict", comparison.verdict());
    json.put("strategies", comparison.strategies().stream().map(this::toJson).toList());
    return json;
  }

  private Map<String, Object> toJson(StrategyResult result) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("name", result.name());
    json.put(
        "checkpoints",
        Comparison.CHECKPOINTS.stream()
            .collect(
                Collectors.toMap(
                    percent -> percent + "%",
                    result::at,
                    (one, other) -> one,
                    LinkedHashMap::new)));
    json.put("urls", result.urls());
    json.put("only", result.only());
    return json;
  }

  /** Returns the counts at depths 0 to 4, and at 5 or more. */
  public static String depths(Coverage at) {
    return IntStream.range(0, Math.min(DEPTH_COLUMNS, at.depths().size()))
        .mapToObj(
            depth ->
                Words.number(
                    depth < DEPTH_COLUMNS - 1 ? at.depths().get(depth) : at.pagesFrom(depth)))
        .collect(joining(" / "));
  }

  private static String row(Object... cells) {
    return String.format(Locale.ROOT, "%6s  %-10s %9s %9s %10s %11s  %s", cells).stripTrailing();
  }
}
