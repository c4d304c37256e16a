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
 * A rounded one moves seldom and in even steps, so it need only have risen in as many runs.
 */
final class Counters {
  private static final int RUNS = 3;
  private static final int MAX_ROLES = 20_000;

  /** For each {@link #roleOf role}, in how many runs it had risen by the last. */
  private final Map<Integer, Integer> before = new HashMap<>();

  private final Map<Integer, Integer> streaks = new HashMap<>();
  private final Map<Integer, Tally> tallies = new HashMap<>();

  /**
   * What has become of a number.
   *
   * @param by 0 if it has not risen
   */
  private record Rise(Part to, int by) {}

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

    boolean mayCount(boolean rounded, int many) {
      return rounded ? falls == 0 : !hasFallen() && uneven && rises >= many;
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
    for (Rise rise : rises(difference).values()) {
      byRole.merge(rise.to().role(), rise.by(), Math::min);
      if (rise.to().rounded()) {
        byRole.merge(roleOf(rise.to()), rise.by(), Math::min);
      }
    }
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
          Tally tally = tallies.getOrDefault(role, new Tally());
          if (runs == RUNS ? !tally.hasFallen() : isRounded(role) && tally.falls == 0) {
            streaks.put(role, runs);
          }
        });
    tallies
        .entrySet()
        .removeIf(entry -> !entry.getValue().mayCount(isRounded(entry.getKey()), many));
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
          if (isRounded(role) || 4 * tally.rises >= tally.holders) {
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
    Map<Part, Rise> rises = rises(difference);
    rises.values().removeIf(rise -> rise.by() == 0 || !isCounter(rise.to()));
    return difference.without(rises::containsKey);
  }

  private boolean isCounter(Part part) {
    return streaks.getOrDefault(part.role(), 0) == RUNS
        || streaks.getOrDefault(roleOf(part), 0) == RUNS;
  }

  /** A rounded number has a second role, apart from the exact ones of its name. */
  private static int roleOf(Part part) {
    return part.rounded() ? ~part.role() : part.role();
  }

  private static boolean isRounded(int role) {
    return role < 0;
  }

  /**
   * Returns the parts that have replaced others or been replaced, each with its rise. A list's
   * numbers share a place, and are paired by size.
   */
  private static Map<Part, Rise> rises(Difference difference) {
    Map<Integer, List<Part>> removed = byPlace(difference.removed());
    Map<Part, Rise> rises = new HashMap<>();
    byPlace(difference.added())
        .forEach(
            (place, now) -> {
              List<Part> then = removed.getOrDefault(place, List.of());
              for (int i = 0; i < now.size() && now.size() == then.size(); i++) {
                Rise rise = new Rise(now.get(i), now.get(i).riseFrom(then.get(i)));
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
