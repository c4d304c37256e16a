package dev.sitewalk.internal.dates;

import dev.sitewalk.internal.page.Part;
import dev.sitewalk.internal.store.Bucket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Counters such as "1.4K plays". They move on few pages in a run, so the evidence is summed over
 * runs: they tick by one in their last digit, where a price jumps or falls.
 */
final class RoundedCounters {
  private static final Set<Integer> TICKS = Set.of(10, 100, 1000, 10_000, 100_000, 1_000_000);

  /** By {@link Part#role}. */
  private final Map<Integer, Evidence> before = new HashMap<>();

  private final Map<Integer, Evidence> evidence = new HashMap<>();
  private final Map<Integer, Tally> tallies = new HashMap<>();
  private final Holders holders = new Holders();

  /**
   * What has happened since the last fall.
   *
   * @param ticks less the other rises
   */
  private record Evidence(int runs, int ticks, boolean enough) {
    static final Evidence NONE = new Evidence(0, 0, false);
  }

  private static final class Tally {
    int ticks;
    int falls;
  }

  RoundedCounters(Bucket lastRun) {
    for (String line : lastRun.list("ticking")) {
      String[] fields = line.split(" ", -1);
      before.put(
          Integer.valueOf(fields[0]),
          new Evidence(
              Integer.parseInt(fields[1]),
              Integer.parseInt(fields[2]),
              Boolean.parseBoolean(fields[3])));
    }
    evidence.putAll(before);
  }

  void save(Bucket bucket) {
    bucket.setList(
        "ticking",
        evidence.entrySet().stream()
            .map(
                entry -> {
                  Evidence sum = entry.getValue();
                  return entry.getKey() + " " + sum.runs + " " + sum.ticks + " " + sum.enough;
                })
            .sorted()
            .toList());
  }

  /** Counts what has changed on one page. */
  void count(List<Rise> rises) {
    Rise.byRole(rises.stream().filter(rise -> rise.to().rounded()).toList())
        .forEach(
            (role, rise) -> {
              Tally tally = tallies.computeIfAbsent(role, key -> new Tally());
              tally.falls += rise == 0 ? 1 : 0;
              tally.ticks += TICKS.contains(rise) ? 1 : -1;
            });
  }

  boolean hasCounted() {
    return !tallies.isEmpty();
  }

  void countHolder(List<Part> parts) {
    holders.count(parts.stream().filter(Part::rounded), tallies.keySet());
  }

  /** Decides on all that was counted. One page's counter may be reset. */
  void settle(int minRuns, int many) {
    tallies.forEach(
        (role, tally) -> {
          Evidence old = before.getOrDefault(role, Evidence.NONE);
          int runs = old.runs + 1;
          int ticks = old.ticks + tally.ticks;
          if (old.enough ? tally.falls > 1 : tally.falls > 0 || ticks <= 0) {
            evidence.remove(role);
          } else if (old.enough) {
            evidence.put(role, old);
          } else {
            boolean enough = runs >= minRuns && ticks >= many && holders.isGoodShare(role, ticks);
            evidence.put(role, new Evidence(runs, ticks, enough));
          }
        });
    tallies.clear();
    holders.clear();
  }

  boolean isEmpty() {
    return evidence.values().stream().noneMatch(Evidence::enough);
  }

  boolean contains(Part part) {
    return part.rounded() && evidence.getOrDefault(part.role(), Evidence.NONE).enough;
  }
}
