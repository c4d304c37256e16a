package dev.sitewalk.cli.output;

import dev.sitewalk.result.PageKind;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The kinds of page in the closing summary. */
final class KindsTable {
  private static final int ROWS = 8;
  private static final int PATTERN_WIDTH = 44;

  /** A smaller kind is shown only if it is a trap. */
  private static final int LEAST_URLS = 10;

  private KindsTable() {}

  /**
   * Returns the largest kinds, half of the rows being for those that were left out for adding
   * nothing. Returns no lines for a site that has no such kind.
   */
  static List<String> lines(List<PageKind> kinds) {
    List<PageKind> large =
        kinds.stream()
            .filter(kind -> kind.met() >= LEAST_URLS || kind.decision() == PageKind.Decision.TRAP)
            .sorted(Comparator.comparingInt(PageKind::met).reversed())
            .toList();
    List<PageKind> judged =
        large.stream()
            .filter(
                kind ->
                    kind.decision() != PageKind.Decision.LISTED
                        && kind.decision() != PageKind.Decision.LEFT_OUT)
            .sorted(Comparator.comparingLong(KindsTable::weightOf).reversed())
            .toList();
    if (judged.isEmpty()) {
      return List.of();
    }
    List<PageKind> listed =
        large.stream().filter(kind -> kind.decision() == PageKind.Decision.LISTED).toList();
    List<PageKind> shown =
        new ArrayList<>(
            listed.subList(0, Math.min(listed.size(), Math.max(ROWS / 2, ROWS - judged.size()))));
    shown.addAll(judged.subList(0, Math.min(judged.size(), ROWS - shown.size())));
    int width = shown.stream().mapToInt(kind -> patternOf(kind).length()).max().orElseThrow();
    String format = "  %-" + Math.max(width, "pattern".length()) + "s %8s %8s %8s  %s";
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(Locale.ROOT, format, "pattern", "met", "fetched", "listed", "decision"));
    for (PageKind kind : shown) {
      lines.add(
          String.format(
              Locale.ROOT,
              format,
              patternOf(kind),
              Words.number(kind.met()),
              Words.number(kind.fetched()),
              Words.number(kind.listed()),
              decisionOf(kind)));
    }
    int more = kinds.size() - shown.size();
    lines.add(
        "  "
            + (more == 0 ? "" : "--json and --report have " + Words.count(more, "more kind") + ". ")
            + "If a kind was misjudged, --keep PATTERN lists it.");
    return lines;
  }

  static Map<String, Object> toJson(PageKind kind) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("pattern", kind.pattern());
    json.put("example", kind.example());
    json.put("met", kind.met());
    json.put("fetched", kind.fetched());
    json.put("listed", kind.listed());
    json.put("decision", kind.decision().toString());
    return json;
  }

  /** A trap was cut short, so it matters more than its few URLs say. */
  private static long weightOf(PageKind kind) {
    return kind.met() * (kind.decision() == PageKind.Decision.TRAP ? 10L : 1);
  }

  /** A trap's pattern may be all stars, so its row says where it is. */
  private static String decisionOf(PageKind kind) {
    return kind.decision() == PageKind.Decision.TRAP
        ? "trap, at " + Words.cut(kind.example().replaceFirst("^\\w+://[^/]*", ""), PATTERN_WIDTH)
        : kind.decision().toString();
  }

  private static String patternOf(PageKind kind) {
    return Words.cut(kind.pattern(), PATTERN_WIDTH);
  }
}
