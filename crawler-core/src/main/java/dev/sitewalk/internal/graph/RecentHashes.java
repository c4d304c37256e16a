package dev.sitewalk.internal.graph;

import java.util.Arrays;

/**
 * The first page id seen with each hash, in bounded memory. Past a quarter of a million hashes the
 * least recent are forgotten, always in the same order, which can only make a page seem new.
 */
final class RecentHashes {
  private static final int MAX_SLOTS = 1 << 19;

  private Table young = new Table(1 << 10);
  private Table old = new Table(1);

  /** Returns the id remembered for the hash, or remembers this one and returns 0. */
  int putIfAbsent(long hash, int id) {
    int known = young.get(hash);
    if (known != 0) {
      return known;
    }
    known = old.get(hash);
    if (young.size * 2 >= young.ids.length) {
      makeRoom();
    }
    young.put(hash, known == 0 ? id : known);
    return known;
  }

  boolean contains(long hash) {
    return get(hash) != 0;
  }

  /** Returns 0 if nothing is remembered for the hash. */
  int get(long hash) {
    int known = young.get(hash);
    return known != 0 ? known : old.get(hash);
  }

  private void makeRoom() {
    Table full = young;
    if (full.ids.length == MAX_SLOTS) {
      young = old.ids.length == MAX_SLOTS ? old.clear() : new Table(MAX_SLOTS);
      old = full;
      return;
    }
    young = new Table(full.ids.length * 2);
    for (int slot = 0; slot < full.ids.length; slot++) {
      if (full.ids[slot] != 0) {
        young.put(full.hashes[slot], full.ids[slot]);
      }
    }
  }

  private static final class Table {
    final long[] hashes;
    final int[] ids;
    int size;

    Table(int slots) {
      hashes = new long[slots];
      ids = new int[slots];
    }

    int get(long hash) {
      return ids[slot(hash)];
    }

    void put(long hash, int id) {
      int slot = slot(hash);
      hashes[slot] = hash;
      ids[slot] = id;
      size++;
    }

    Table clear() {
      Arrays.fill(ids, 0);
      size = 0;
      return this;
    }

    private int slot(long hash) {
      int slot = (int) ((hash * 0x9E3779B97F4A7C15L) >>> 40) & (ids.length - 1);
      while (ids[slot] != 0 && hashes[slot] != hash) {
        slot = (slot + 1) & (ids.length - 1);
      }
      return slot;
    }
  }
}
