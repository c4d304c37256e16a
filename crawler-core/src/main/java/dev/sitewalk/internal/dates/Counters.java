package dev.sitewalk.internal.dates;

import dev.sitewalk.internal.page.Difference;
import dev.sitewalk.internal.page.Part;
import dev.sitewalk.internal.page.Parts;
import dev.sitewalk.internal.store.Bucket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Counters that stand still between two loads, as those behind a cache do. Such a number rises on a
 * good share of the pages that have it, by different amounts, run after run, and hardly ever falls.
 */
final class Counters {
  private static final int RUNS = 3;
  private static final int MAX_ROLES = 20_000;

  /** For each {@link Part#role}, in how many runs in a row it had risen by the last. */
  private final Map<Integer, Integer> before = new HashMap<>();

  private final Map<Integer, Integer> streaks = new HashMap<>();
  private final Map<Integer, Tally> tallies = new HashMap<>();
  private final Holders holders = new Holders();
  private final RoundedCounters rounded;

  private static final class Tally {
    int rises;
    int falls;
    int firstRise;
    boolean uneven;

    void add(int rise) {
      if (rise == 0) {
        falls++;
      } else {
        firstRise = rises++ == 0 ? rise : firstRise;
        uneven |= rise != firstRise;
      }
    }

    /** A page's counter may be reset now and then. */
    boolean hasFallen() {
      return falls > 1 + rises / 20;
    }
  }

  Counters(Bucket lastRun) {
    for (int runs = 1; runs <= RUNS; runs++) {
      for (String role : lastRun.list("rising " + runs)) {
        before.put(Integer.valueOf(role), runs);
      }
    }
    streaks.putAll(before);
    rounded = new RoundedCounters(lastRun);
  }

  void save(Bucket bucket) {
    streaks.keySet().stream()
        .sorted()
        .collect(Collectors.groupingBy(streaks::get))
        .forEach((runs, roles) -> bucket.setList("rising " + runs, roles));
    rounded.save(bucket);
  }

  /** Counts what has changed on one page. */
  void count(Difference difference) {
    List<Rise> rises = Rise.in(difference);
    rounded.count(rises);
    Rise.byRole(rises)
        .forEach(
            (role, rise) -> {
              if (tallies.size() < MAX_ROLES || tallies.containsKey(role)) {
                tallies.computeIfAbsent(role, key -> new Tally()).add(rise);
              }
            });
  }

  /** Forgets what has risen on fewer pages than this, and returns whether anything is left. */
  boolean keepThoseOn(int many) {
    streaks.clear();
    before.forEach(
        (role, runs) -> {
          if (runs == RUNS && !(tallies.containsKey(role) && tallies.get(role).hasFallen())) {
            streaks.put(role, runs);
          }
        });
    tallies.values().removeIf(tally -> tally.hasFallen() || !tally.uneven || tally.rises < many);
    return hasCounted();
  }

  /** Counts a page that has these parts now, whether or not they are new. */
  void countHolder(Parts parts) {
    if (hasCounted()) {
      List<Part> all = parts.list();
      holders.count(all.stream(), tallies.keySet());
      rounded.countHolder(all);
    }
  }

  private boolean hasCounted() {
    return !tallies.isEmpty() || rounded.hasCounted();
  }

  /** Decides on all that was counted. */
  void settle(int many) {
    rounded.settle(RUNS, many);
    tallies.forEach(
        (role, tally) -> {
          if (holders.isGoodShare(role, tally.rises)) {
            streaks.put(role, Math.min(RUNS, before.getOrDefault(role, 0) + 1));
          }
        });
    tallies.clear();
    holders.clear();
  }

  boolean isEmpty() {
    return !streaks.containsValue(RUNS) && rounded.isEmpty();
  }

  /** Returns what is left of a page's changes. */
  Difference own(Difference difference) {
    Set<Part> counted =
        Rise.in(difference).stream()
            .filter(rise -> rise.by() > 0 && isCounter(rise.to()))
            .flatMap(rise -> Stream.of(rise.from(), rise.to()))
            .collect(Collectors.toSet());
    return difference.without(counted::contains);
  }

  private boolean isCounter(Part part) {
    return streaks.getOrDefault(part.role(), 0) == RUNS || rounded.contains(part);
  }
}
