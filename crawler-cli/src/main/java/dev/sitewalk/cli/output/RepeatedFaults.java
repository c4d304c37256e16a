package dev.sitewalk.cli.output;

import dev.sitewalk.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Shows the first few faults of each kind, and counts the rest. */
public final class RepeatedFaults {
  private static final int SHOWN = 10;
  private static final int MAX_KINDS = 10_000;
  private static final Pattern PARTICULARS = Pattern.compile("https?://\\S*[^\\s;,]|'[^']*'|\\d+");

  private final Map<String, Integer> counts = new LinkedHashMap<>();

  /** Counts a fault, and returns whether to show it. */
  public boolean admit(String message) {
    String kind = PARTICULARS.matcher(message).replaceAll("…");
    return (counts.size() == MAX_KINDS && !counts.containsKey(kind))
        || counts.merge(kind, 1, Integer::sum) <= SHOWN;
  }

  /** Returns a line for each kind of which some were not shown. */
  public List<String> rest() {
    return counts.entrySet().stream()
        .filter(kind -> kind.getValue() > SHOWN)
        .map(
            kind ->
                Words.number(kind.getValue() - SHOWN)
                    + " more of this kind, which --json lists: "
                    + kind.getKey())
        .toList();
  }
}
