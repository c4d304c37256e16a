package dev.sitewalk.internal.dates;

import dev.sitewalk.internal.page.Difference;
import dev.sitewalk.internal.page.Part;
import dev.sitewalk.internal.page.Parts;
import dev.sitewalk.internal.store.Bucket;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The parts that come or go alike on many pages at once, such as a notice or the latest posts. One
 * that other pages keep, such as "in stock", is each page's own.
 */
final class SharedParts {
  private static final int MAX_COUNTED = 100_000;
  private static final int MAX_REMEMBERED = 2000;

  private final Map<Long, Tally> tallies = new HashMap<>();

  /** The oldest first. A page that was not visited, or was cached, shows them in a later run. */
  private final Set<Long> shared = new LinkedHashSet<>();

  private static final class Tally {
    int came;
    int went;
    int holders;
  }

  SharedParts(Bucket lastRun) {
    lastRun.list("shared").forEach(key -> shared.add(Long.valueOf(key)));
  }

  void save(Bucket bucket) {
    bucket.setList(
        "shared", shared.stream().skip(Math.max(0, shared.size() - MAX_REMEMBERED)).toList());
  }

  /** Counts what has changed on one page. */
  void count(Difference difference) {
    if (tallies.size() > MAX_COUNTED) {
      // As in Misra and Gries's count of frequent items, the rare ones make room.
      for (int rare = 1; tallies.size() > MAX_COUNTED / 2; rare++) {
        int most = rare;
        tallies.values().removeIf(tally -> tally.came + tally.went <= most);
      }
    }
    keys(difference.added())
        .forEach(key -> tallies.computeIfAbsent(key, unused -> new Tally()).came++);
    keys(difference.removed())
        .forEach(key -> tallies.computeIfAbsent(key, unused -> new Tally()).went++);
  }

  /** Forgets what has changed on fewer pages than this, and returns whether anything is left. */
  boolean keepThoseOn(int many) {
    tallies.values().removeIf(tally -> Math.max(tally.came, tally.went) < many);
    return !tallies.isEmpty();
  }

  /** Counts a page that has these parts now, whether or not they are new. */
  void countHolder(Parts parts) {
    for (long key : keys(parts.list())) {
      Tally tally = tallies.get(key);
      if (tally != null) {
        tally.holders++;
      }
    }
  }

  /** Decides on all that was counted. */
  void settle() {
    tallies.forEach(
        (key, tally) -> {
          int others = tally.holders - tally.came + Math.min(tally.came, tally.went);
          if (Math.max(tally.came, tally.went) >= 2 * others) {
            shared.remove(key);
            shared.add(key);
          }
        });
    tallies.clear();
  }

  boolean isEmpty() {
    return shared.isEmpty();
  }

  /**
   * Returns what is left of a page's changes. A link is shared only in its usual place or in a new
   * one, since a list of posts that gains the one in every page's "latest posts" has changed.
   */
  Difference own(Difference difference, Parts then, Parts now) {
    Set<Integer> lasting = then.places();
    lasting.retainAll(now.places());
    return difference.without(
        part ->
            shared.contains(
                part.kind() == Part.Kind.LINK && lasting.contains(part.place())
                    ? inPlace(part)
                    : anywhere(part)));
  }

  private static Set<Long> keys(List<Part> parts) {
    Set<Long> keys = new HashSet<>();
    for (Part part : parts) {
      keys.add(anywhere(part));
      if (part.kind() == Part.Kind.LINK) {
        keys.add(inPlace(part));
      }
    }
    return keys;
  }

  private static long anywhere(Part part) {
    return Integer.toUnsignedLong(part.value());
  }

  private static long inPlace(Part part) {
    return (long) part.place() << 32 | anywhere(part);
  }
}
