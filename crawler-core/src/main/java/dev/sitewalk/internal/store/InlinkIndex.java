package dev.sitewalk.internal.store;

import java.util.Arrays;

/**
 * One run's links, by their target. They are sorted a segment at a time, so that any number fits a
 * small heap, and stored in rows of a few kilobytes. Finding a URL's inlinks reads one row of each
 * segment.
 */
public final class InlinkIndex {
  private static final int SEGMENT_LINKS = 1 << 20;
  private static final int ROW_BYTES = 3500;

  private final Database db;
  private final int run;

  /** Hears of one link to a URL. */
  public interface Visitor {
    void visit(int source, boolean followed);
  }

  InlinkIndex(Database db, int run) {
    this.db = db;
    this.run = run;
  }

  /** Reports a URL's inlinks, in the order in which they were added. */
  public void forEach(int target, Visitor visitor) {
    long segments = db.number("SELECT max(segment) FROM inlink WHERE run = ?", run);
    for (int segment = 1; segment <= segments; segment++) {
      db.forEach(
          "SELECT first_target, data FROM inlink WHERE run = ? AND segment = ? AND first_target <= ? ORDER BY first_target DESC LIMIT 1",
          row -> read(db.open(row.getBytes(2)), target - row.getInt(1), visitor),
          run,
          segment,
          target);
    }
  }

  /** Starts the index anew. */
  public Writer rewrite() {
    delete();
    return new Writer();
  }

  public void delete() {
    db.update("DELETE FROM inlink WHERE run = ?", run);
  }

  private static void read(RecordBuffer in, int wantedOffset, Visitor visitor) {
    while (in.hasMore()) {
      boolean wanted = in.getInt() == wantedOffset;
      int source = 0;
      for (int count = in.getInt(); count > 0; count--) {
        int link = in.getInt();
        source += (link >>> 2) ^ -((link >>> 1) & 1);
        if (wanted) {
          visitor.visit(source, (link & 1) != 0);
        }
      }
    }
  }

  /** Takes links in any order of their targets. */
  public final class Writer {
    private int[] targets = new int[1024];

    /** Each link's source, and in the lowest bit whether it is followed. */
    private int[] sources = new int[targets.length];

    private int lastTarget;
    private int size;
    private int segment;

    private Writer() {}

    public void add(int source, int target, boolean followed) {
      if (size == SEGMENT_LINKS) {
        flush();
      } else if (size == targets.length) {
        targets = Arrays.copyOf(targets, 2 * size);
        sources = Arrays.copyOf(sources, 2 * size);
      }
      lastTarget = Math.max(lastTarget, target);
      targets[size] = target;
      sources[size++] = source << 1 | (followed ? 1 : 0);
    }

    /** Stores what has been added. */
    public void flush() {
      int[] ends = new int[lastTarget + 2];
      int[] sorted = sortByTarget(ends);
      segment++;
      for (int target = 0, at = 0; at < size; ) {
        while (ends[target] == at) {
          target++;
        }
        int first = target;
        RecordBuffer row = new RecordBuffer(2 * ROW_BYTES);
        for (; at < size && row.size() < ROW_BYTES; at = ends[target++]) {
          if (ends[target] > at) {
            putSources(row.putNumber(target - first), sorted, at, ends[target]);
          }
        }
        db.update("INSERT INTO inlink VALUES (?, ?, ?, ?)", run, segment, first, row.seal());
      }
      size = 0;
    }

    /** A counting sort of the sources. It leaves in {@code ends} where each target's end. */
    private int[] sortByTarget(int[] ends) {
      for (int i = 0; i < size; i++) {
        ends[targets[i] + 1]++;
      }
      for (int target = 1; target < ends.length; target++) {
        ends[target] += ends[target - 1];
      }
      int[] sorted = new int[size];
      for (int i = 0; i < size; i++) {
        sorted[ends[targets[i]]++] = sources[i];
      }
      return sorted;
    }

    /** Writes one target's sources, each as the step from the one before. */
    private static void putSources(RecordBuffer row, int[] sorted, int from, int to) {
      row.putNumber(to - from);
      for (int i = from, before = 0; i < to; before = sorted[i++] >>> 1) {
        int step = (sorted[i] >>> 1) - before;
        row.putNumber((long) ((step << 1) ^ (step >> 31)) << 1 | (sorted[i] & 1));
      }
    }
  }
}
