package dev.sitewalk.internal.page;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Collects {@link OwnText#values}: the figures and dates that make a page a record of something.
 */
final class ValueSample {
  private static final int MOST = 6;

  /** A value that the page repeats, as in its title, counts once. */
  private final Map<Long, Long> wordingOfValue = new HashMap<>();

  private final Map<Long, Integer> blockOfWording = new HashMap<>();

  /**
   * One wording in several blocks is a list of other things, such as products with their prices.
   */
  private final Set<Long> listed = new HashSet<>();

  private int block;

  void nextBlock() {
    block++;
  }

  /** Takes hashes of a value, and of the words before it in its block. */
  void add(long wording, long value) {
    wordingOfValue.putIfAbsent(value, wording);
    if (blockOfWording.computeIfAbsent(wording, first -> block) != block) {
      listed.add(wording);
    }
  }

  /** Returns the lowest hashes, which do not depend on the order. One value alone is no record. */
  List<Integer> finish() {
    return wordingOfValue.size() < 2
        ? List.of()
        : wordingOfValue.entrySet().stream()
            .filter(each -> !listed.contains(each.getValue()))
            .map(each -> Long.hashCode(Hashes.mix(each.getValue(), each.getKey())))
            .sorted()
            .limit(MOST)
            .toList();
  }
}
