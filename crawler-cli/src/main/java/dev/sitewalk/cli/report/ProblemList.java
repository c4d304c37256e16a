package dev.sitewalk.cli.report;

import dev.sitewalk.RunResult;
import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.result.Finding;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The report's "What to fix": the findings of each kind, cut to what a browser shows quickly. */
final class ProblemList {
  private static final int SHOWN_AT_FIRST = 8;
  private static final int MAX_PER_KIND = 500;
  private static final int MAX_PAGES_EACH = 500;
  private static final int MAX_PAGES_IN_ALL = 50_000;

  private final String origin;
  private final List<Map<String, Object>> groups = new ArrayList<>();
  private int room = MAX_PAGES_IN_ALL;
  private int total;

  ProblemList(RunResult result, String origin) {
    this.origin = origin;
    for (Finding.Kind kind : Finding.Kind.values()) {
      List<Finding> findings = kind.isSiteWide() ? List.of() : result.findings(kind);
      if (!findings.isEmpty()) {
        groups.add(group(kind, findings));
        total += findings.size();
      }
    }
  }

  List<Map<String, Object>> groups() {
    return groups;
  }

  int total() {
    return total;
  }

  private Map<String, Object> group(Finding.Kind kind, List<Finding> findings) {
    List<Map<String, Object>> items =
        findings.stream().limit(MAX_PER_KIND).map(this::item).toList();
    int first = Math.min(SHOWN_AT_FIRST, items.size());
    return Map.of(
        "title",
        kind.title(),
        "advice",
        kind.advice(),
        "total",
        Words.number(findings.size()),
        "first",
        items.subList(0, first),
        "rest",
        items.subList(first, items.size()),
        "restCount",
        ReportModel.more(items.size() - first),
        "cut",
        ReportModel.more(findings.size() - items.size()));
  }

  private Map<String, Object> item(Finding finding) {
    int count = finding.pages().size();
    int shown = Math.min(room, Math.min(MAX_PAGES_EACH, count));
    room -= shown;
    return Map.of(
        "link",
        ReportModel.link(finding.url(), origin),
        "detail",
        OptionNames.format(finding.detail()).replace(origin + "/", "/"),
        "hasPages",
        shown > 0,
        "relation",
        (finding.kind() == Finding.Kind.LOOKALIKE ? "same as " : "linked from ")
            + Words.count(count, "page"),
        "pages",
        finding.pages().stream().limit(shown).map(url -> ReportModel.link(url, origin)).toList(),
        "morePages",
        ReportModel.more(count - shown));
  }
}
