package dev.sitewalk.internal.model;

import java.util.Arrays;

/**
 * A growing list of hashes. A stream would box each to tell them apart, which costs more than
 * making them.
 */
final class Ints {
  private int[] hashes = new int[32];
  private int size;

  void add(int hash) {
    hashes = size < hashes.length ? hashes : Arrays.copyOf(hashes, 2 * size);
    hashes[size++] = hash;
  }

  /** Returns each but 0 once, in their order. */
  int[] distinct() {
    int[] seen = new int[4 * Integer.highestOneBit(size + 1)];
    int[] distinct = new int[size];
    int count = 0;
    for (int i = 0; i < size; i++) {
      int at = (hashes[i] >>> 8) & (seen.length - 1);
      while (seen[at] != 0 && seen[at] != hashes[i]) {
        at = (at + 1) & (seen.length - 1);
      }
      if (seen[at] != hashes[i]) {
        seen[at] = hashes[i];
        distinct[count++] = hashes[i];
      }
    }
    return Arrays.copyOf(distinct, count);
  }
}
