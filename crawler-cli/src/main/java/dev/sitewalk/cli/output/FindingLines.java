package dev.sitewalk.cli.output;

import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.PageLink;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Findings as the terminal shows them. */
public final class FindingLines {
  /** A build's log should show what stopped it, but not by the thousand. */
  private static final int MOST_BLOCKERS = 100;

  private FindingLines() {}

  /** Says which findings have made a run fail. */
  public static List<String> ofBlockers(List<Finding> findings) {
    List<String> lines =
        new ArrayList<>(
            List.of(
                "",
                "sitewalk: --fail-on stops here, because of "
                    + Words.count(findings.size(), "finding")
                    + ":"));
    lines.addAll(of(findings, MOST_BLOCKERS, finding -> finding.kind() + "  "));
    return lines;
  }

  /** Returns the lines of the first few, each after a label. */
  static List<String> of(List<Finding> findings, int most, Function<Finding, String> label) {
    List<String> lines = new ArrayList<>();
    for (Finding finding : findings.subList(0, Math.min(most, findings.size()))) {
      String detail = OptionNames.format(finding.detail());
      lines.add(
          "  "
              + label.apply(finding)
              + Words.cut(finding.url(), 300)
              + (detail.isEmpty() ? "" : ": " + detail));
      if (!finding.links().isEmpty()) {
        PageLink link = finding.links().get(0);
        boolean alone = finding.links().size() == 1;
        lines.add(
            "      linked "
                + (alone ? "from " : finding.where() + ", such as ")
                + Words.cut(link.source(), 300)
                + (link.text().isEmpty() ? "" : " (\"" + Words.cut(link.text(), 60) + "\")"));
      }
    }
    if (findings.size() > most) {
      lines.add("  and " + Words.number(findings.size() - most) + " more");
    }
    return lines;
  }
}
