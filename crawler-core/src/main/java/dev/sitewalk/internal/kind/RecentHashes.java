package dev.sitewalk.internal.kind;

import java.util.Arrays;

/**
 * A number for each hash, in bounded memory. Past a quarter of a million hashes the least recent
 * are forgotten, always in the same order. That can only make a page seem new.
 */
final class RecentHashes {
  private static final int MAX_SLOTS = 1 << 19;

  // Two hash tables. A slot holds a hash above its number, so one read from memory brings both.
  private long[] young = new long[1 << 10];
  private long[] old = new long[1];
  private int size;

  /** Only keeps the compiler from dropping the reads of {@link #prefetch}. */
  long fetched;

  /** Returns 0 if nothing is remembered for the hash. */
  int get(int hash) {
    int value = (int) young[find(young, hash)];
    return value != 0 ? value : (int) old[find(old, hash)];
  }

  /** Has the processor load the slots of some hashes at once, rather than wait for each in turn. */
  void prefetch(int[] hashes) {
    for (int hash : hashes) {
      fetched += young[home(young, hash)] + old[home(old, hash)];
    }
  }

  /** Remembers a number other than 0. */
  void put(int hash, int value) {
    if (2 * size >= young.length) {
      makeRoom();
    }
    int at = find(young, hash);
    size += young[at] == 0 ? 1 : 0;
    young[at] = (long) hash << Integer.SIZE | Integer.toUnsignedLong(value);
  }

  /** Returns the number that was first given for a hash, which may be this one. */
  int first(int hash, int value) {
    int known = get(hash);
    put(hash, known == 0 ? value : known);
    return known == 0 ? value : known;
  }

  private void makeRoom() {
    long[] full = young;
    if (full.length == MAX_SLOTS) {
      young = old.length == MAX_SLOTS ? old : new long[MAX_SLOTS];
      Arrays.fill(young, 0);
      old = full;
      size = 0;
      return;
    }
    young = new long[2 * full.length];
    for (long entry : full) {
      young[find(young, (int) (entry >> Integer.SIZE))] |= entry;
    }
  }

  private static int home(long[] table, int hash) {
    return (int) ((hash * 0x9E3779B97F4A7C15L) >>> 40) & (table.length - 1);
  }

  private static int find(long[] table, int hash) {
    int at = home(table, hash);
    while (table[at] != 0 && table[at] >> Integer.SIZE != hash) {
      at = (at + 1) & (table.length - 1);
    }
    return at;
  }
}
