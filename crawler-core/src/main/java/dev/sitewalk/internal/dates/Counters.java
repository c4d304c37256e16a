package dev.sitewalk.internal.dates;

import dev.sitewalk.internal.page.Difference;
import dev.sitewalk.internal.page.Part;
import dev.sitewalk.internal.page.Parts;
import dev.sitewalk.internal.store.Bucket;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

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

  private static final class Tally {
    int rises;
    int falls;
    int firstRise;
    boolean uneven;
    int holders;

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
  }

  void save(Bucket bucket) {
    streaks.keySet().stream()
        .sorted()
        .collect(Collectors.groupingBy(streaks::get))
        .forEach((runs, roles) -> bucket.setList("rising " + runs, roles));
  }

  /** Counts what has changed on one page. */
  void count(Difference difference) {
    Map<Integer, Integer> byRole = new HashMap<>();
    rises(difference).forEach((part, rise) -> byRole.merge(part.role(), rise, Math::min));
    byRole.forEach(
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
    return !tallies.isEmpty();
  }

  /** Counts a page that has these parts now, whether or not they are new. */
  void countHolder(Parts parts) {
    if (!tallies.isEmpty()) {
      parts.list().stream()
          .map(Part::role)
          .distinct()
          .map(tallies::get)
          .filter(tally -> tally != null)
          .forEach(tally -> tally.holders++);
    }
  }

  /** Decides on all that was counted. */
  void settle() {
    tallies.forEach(
        (role, tally) -> {
          if (4 * tally.rises >= tally.holders) {
            streaks.put(role, Math.min(RUNS, before.getOrDefault(role, 0) + 1));
          }
        });
    tallies.clear();
  }

  boolean isEmpty() {
    return !streaks.containsValue(RUNS);
  }

  /** Returns what is left of a page's changes. */
  Difference own(Difference difference) {
    Map<Part, Integer> rises = rises(difference);
    return difference.without(
        part -> rises.getOrDefault(part, 0) > 0 && streaks.getOrDefault(part.role(), 0) == RUNS);
  }

  /**
   * Returns the parts that have replaced others or been replaced, each with its rise or 0. A list's
   * numbers share a place, and are paired by size.
   */
  private static Map<Part, Integer> rises(Difference difference) {
    Map<Integer, List<Part>> removed = byPlace(difference.removed());
    Map<Part, Integer> rises = new HashMap<>();
    byPlace(difference.added())
        .forEach(
            (place, now) -> {
              List<Part> then = removed.getOrDefault(place, List.of());
              for (int i = 0; i < now.size() && now.size() == then.size(); i++) {
                int rise = now.get(i).riseFrom(then.get(i));
                rises.put(now.get(i), rise);
                rises.put(then.get(i), rise);
              }
            });
    return rises;
  }

  private static Map<Integer, List<Part>> byPlace(List<Part> parts) {
    return parts.stream()
        .sorted(Comparator.comparingInt(Part::value))
        .collect(Collectors.groupingBy(Part::place));
  }
}
