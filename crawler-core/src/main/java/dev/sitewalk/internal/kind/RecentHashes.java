package dev.sitewalk.internal.kind;

import java.util.Arrays;

/**
 * A number for each hash, in bounded memory. Past a quarter of a million hashes the least recent
 * are forgotten, always in the same order. That can only make a page seem new.
 */
final class RecentHashes {
  private static final int MAX_SLOTS = 1 << 19;

  private Table young = new Table(1 << 10);
  private Table old = new Table(1);

  /** Only keeps the compiler from dropping the reads of {@link #prefetch}. */
  int fetched;

  /** Returns 0 if nothing is remembered for the hash. */
  int get(int hash) {
    int value = young.get(hash);
    return value != 0 ? value : old.get(hash);
  }

  /**
   * Has the processor fetch the places of some hashes all at once. One after the other, each would
   * be a wait for memory.
   */
  void prefetch(int[] hashes) {
    for (int hash : hashes) {
      fetched += young.entries[young.home(hash)] + old.entries[old.home(hash)];
    }
  }

  /** Remembers a number other than 0. */
  void put(int hash, int value) {
    if (2 * young.size >= young.slots()) {
      makeRoom();
    }
    young.put(hash, value);
  }

  /** Returns the number that was first given for a hash, which may be this one. */
  int first(int hash, int value) {
    int known = get(hash);
    put(hash, known == 0 ? value : known);
    return known == 0 ? value : known;
  }

  private void makeRoom() {
    Table full = young;
    if (full.slots() == MAX_SLOTS) {
      young = old.slots() == MAX_SLOTS ? old.clear() : new Table(MAX_SLOTS);
      old = full;
      return;
    }
    young = new Table(2 * full.slots());
    for (int at = 0; at < full.entries.length; at += 2) {
      if (full.entries[at + 1] != 0) {
        young.put(full.entries[at], full.entries[at + 1]);
      }
    }
  }

  private static final class Table {
    /** Each hash is followed by its number, so that one read from memory brings both. */
    final int[] entries;

    int size;

    /** Where the last search ended, since a hash is often put right after it was asked for. */
    private int last;

    Table(int slots) {
      entries = new int[2 * slots];
    }

    int slots() {
      return entries.length / 2;
    }

    int get(int hash) {
      return entries[find(hash) + 1];
    }

    void put(int hash, int value) {
      int at = find(hash);
      size += entries[at + 1] == 0 ? 1 : 0;
      entries[at] = hash;
      entries[at + 1] = value;
    }

    Table clear() {
      Arrays.fill(entries, 0);
      size = 0;
      return this;
    }

    int home(int hash) {
      return (int) ((hash * 0x9E3779B97F4A7C15L) >>> 40) & (entries.length - 2);
    }

    private int find(int hash) {
      if (entries[last] == hash && entries[last + 1] != 0) {
        return last;
      }
      int mask = entries.length - 2;
      int at = home(hash);
      while (entries[at + 1] != 0 && entries[at] != hash) {
        at = (at + 2) & mask;
      }
      last = at;
      return at;
    }
  }
}
