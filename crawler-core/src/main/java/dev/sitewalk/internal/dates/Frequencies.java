package dev.sitewalk.internal.dates;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

/** Counts on how many pages something happened, in bounded memory. */
final class Frequencies {
  private static final int MAX_KEYS = 100_000;

  private final Map<Long, Integer> counts = new HashMap<>();

  /** Counts one page for each of these keys. */
  void add(LongStream keys) {
    if (counts.size() > MAX_KEYS) {
      // As in Misra and Gries's count of frequent items, the rare ones make room.
      for (int rare = 1; counts.size() > MAX_KEYS / 2; rare++) {
        int most = rare;
        counts.values().removeIf(count -> count <= most);
      }
    }
    keys.distinct().forEach(key -> counts.merge(key, 1, Integer::sum));
  }

  int of(long key) {
    return counts.getOrDefault(key, 0);
  }

  LongStream atLeast(int least) {
    return counts.entrySet().stream()
        .filter(entry -> entry.getValue() >= least)
        .mapToLong(Map.Entry::getKey);
  }
}
