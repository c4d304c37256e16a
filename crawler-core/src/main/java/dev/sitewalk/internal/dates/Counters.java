package dev.sitewalk.internal.dates;

import dev.sitewalk.internal.page.Difference;
import dev.sitewalk.internal.page.Part;
import dev.sitewalk.internal.page.Parts;
import dev.sitewalk.internal.store.Bucket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Counters that stand still between two loads, as those behind a cache do. Such a number rises on
 * most pages that have it, by different amounts, run after run, and hardly ever falls.
 */
final class Counters {
  private static final int RUNS = 3;
  private static final int MAX_PLACES = 20_000;

  /** For each place, in how many runs in a row it had risen by the last. */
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
      for (String place : lastRun.list("rising " + runs)) {
        before.put(Integer.valueOf(place), runs);
      }
    }
    streaks.putAll(before);
  }

  void save(Bucket bucket) {
    streaks.keySet().stream()
        .sorted()
        .collect(Collectors.groupingBy(streaks::get))
        .forEach((runs, places) -> bucket.setList("rising " + runs, places));
  }

  /** Counts what has changed on one page. */
  void count(Difference difference) {
    rises(difference)
        .forEach(
            (place, rise) -> {
              if (tallies.size() < MAX_PLACES || tallies.containsKey(place)) {
                tallies.computeIfAbsent(place, key -> new Tally()).add(rise);
              }
            });
  }

  /** Forgets what has risen on fewer pages than this, and returns whether anything is left. */
  boolean keepThoseOn(int many) {
    streaks.clear();
    before.forEach(
        (place, runs) -> {
          if (runs == RUNS && !(tallies.containsKey(place) && tallies.get(place).hasFallen())) {
            streaks.put(place, runs);
          }
        });
    tallies.values().removeIf(tally -> tally.hasFallen() || !tally.uneven || tally.rises < many);
    return !tallies.isEmpty();
  }

  /** Counts a page that has these parts now, whether or not they are new. */
  void countHolder(Parts parts) {
    if (!tallies.isEmpty()) {
      parts.places().stream()
          .map(tallies::get)
          .filter(tally -> tally != null)
          .forEach(tally -> tally.holders++);
    }
  }

  /** Decides on all that was counted. */
  void settle() {
    tallies.forEach(
        (place, tally) -> {
          if (2 * tally.rises > tally.holders) {
            streaks.put(place, Math.min(RUNS, before.getOrDefault(place, 0) + 1));
          }
        });
    tallies.clear();
  }

  boolean isEmpty() {
    return !streaks.containsValue(RUNS);
  }

  /** Returns what is left of a page's changes. */
  Difference own(Difference difference) {
    Map<Integer, Integer> rises = rises(difference);
    return difference.without(
        part ->
            rises.getOrDefault(part.place(), 0) > 0
                && streaks.getOrDefault(part.place(), 0) == RUNS);
  }

  /** Returns the places in which one part has replaced another, each with its rise or 0. */
  private static Map<Integer, Integer> rises(Difference difference) {
    Map<Integer, List<Part>> removed = byPlace(difference.removed());
    Map<Integer, Integer> rises = new HashMap<>();
    byPlace(difference.added())
        .forEach(
            (place, now) -> {
              List<Part> then = removed.getOrDefault(place, List.of());
              if (now.size() == 1 && then.size() == 1) {
                rises.put(place, now.get(0).riseFrom(then.get(0)));
              }
            });
    return rises;
  }

  private static Map<Integer, List<Part>> byPlace(List<Part> parts) {
    return parts.stream().collect(Collectors.groupingBy(Part::place));
  }
}
