package dev.sitewalk.cli.output;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.compare.Comparison;
import dev.sitewalk.compare.Coverage;
import dev.sitewalk.compare.DeepPage;
import dev.sitewalk.compare.HeadToHead;
import dev.sitewalk.compare.StrategyResult;
import dev.sitewalk.result.Section;
import dev.sitewalk.text.Addresses;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A comparison as a terminal table. */
public record ComparisonText(String site, Comparison comparison) {
  private static final int EXAMPLES = 3;
  private static final int SECTIONS_NAMED = 8;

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
                at.describeDepths()));
        budget = "";
      }
    }
    if (comparison.partial()) {
      lines.add(
          "* PageRank and depths cover only the pages that the budget allowed, so they can mislead.");
    }
    HeadToHead pair = comparison.headToHead();
    addSide(lines, pair.first(), pair.second());
    addSide(lines, pair.second(), pair.first());
    if (!comparison.deepPages().isEmpty()) {
      lines.addAll(List.of("", "New links that would help, the best first:"));
    }
    for (DeepPage deep : comparison.deepPages()) {
      lines.add("  " + Addresses.readable(deep.page().url()));
      lines.add("      a link from " + Addresses.readable(deep.hub().url()) + " " + deep.gain());
    }
    lines.add("");
    lines.add(comparison.verdict());
    return lines;
  }

  private void addSide(List<String> lines, HeadToHead.Side side, HeadToHead.Side other) {
    int pages = side.pages().size();
    if (pages == 0) {
      return;
    }
    lines.add("");
    lines.add(
        "At "
            + comparison.headToHead().percent()
            + "%, "
            + side.strategy()
            + " had reached "
            + Words.count(pages, "page")
            + " that "
            + other.strategy()
            + " had not"
            + (pages > EXAMPLES ? ", such as:" : ":"));
    side.pages().stream()
        .limit(EXAMPLES)
        .forEach(page -> lines.add("  " + Addresses.readable(page.url())));
    int sections = side.sections().size();
    if (sections > 0) {
      lines.add(
          "  Only "
              + side.strategy()
              + " reached "
              + Words.count(sections, "section")
              + ": "
              + side.sections().stream()
                  .limit(SECTIONS_NAMED)
                  .map(Section::name)
                  .collect(joining(" "))
              + (sections > SECTIONS_NAMED ? " and more" : ""));
    }
  }

  private static String row(Object... cells) {
    return String.format(Locale.ROOT, "%6s  %-10s %9s %9s %10s %11s  %s", cells).stripTrailing();
  }
}
