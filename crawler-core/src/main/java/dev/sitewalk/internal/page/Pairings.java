package dev.sitewalk.internal.page;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which text stands under which label. The order of blocks is no content, but two prices that trade
 * products are an edit, and so are two steps that trade numbers.
 */
final class Pairings {
  private final Map<Integer, Sums> bySlot = new HashMap<>();

  /** Sums of hashes, which do not depend on the order. */
  private static final class Sums {
    final int firstLabel;
    boolean severalLabels;
    long members;
    long pairs;

    Sums(int firstLabel) {
      this.firstLabel = firstLabel;
    }
  }

  void add(int slot, int label, int text) {
    Sums sums = bySlot.computeIfAbsent(slot, key -> new Sums(label));
    sums.severalLabels |= label != sums.firstLabel;
    sums.members += Hashes.mix(1, label) + Hashes.mix(2, text);
    sums.pairs += Hashes.mix(Hashes.mix(3, label), text);
  }

  /** Such a part keeps its place for as long as the labels and the texts are the same. */
  List<Part> parts() {
    return bySlot.values().stream()
        .filter(sums -> sums.severalLabels)
        .map(sums -> Part.of(Part.Kind.PAIRING, sums.members, sums.pairs))
        .toList();
  }
}
