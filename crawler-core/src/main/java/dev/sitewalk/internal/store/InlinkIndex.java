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
    /** The target, then the link's place in {@link #sources}, then whether it is followed. */
    private long[] links = new long[1024];

    private int[] sources = new int[links.length];
    private int size;
    private int segment;

    private Writer() {}

    public void add(int source, int target, boolean followed) {
      if (size == SEGMENT_LINKS) {
        flush();
      } else if (size == links.length) {
        links = Arrays.copyOf(links, 2 * size);
        sources = Arrays.copyOf(sources, 2 * size);
      }
      sources[size] = source;
      links[size] = (long) target << 32 | (long) size << 1 | (followed ? 1 : 0);
      size++;
    }

    /** Stores what has been added. */
    public void flush() {
      Arrays.sort(links, 0, size);
      segment++;
      for (int at = 0; at < size; ) {
        int first = target(at);
        RecordBuffer row = new RecordBuffer(2 * ROW_BYTES);
        while (at < size && row.size() < ROW_BYTES) {
          at = putSources(row.putNumber(target(at) - first), at);
        }
        db.update("INSERT INTO inlink VALUES (?, ?, ?, ?)", run, segment, first, row.seal());
      }
      size = 0;
    }

    /**
     * Writes one target's sources, each as the step from the one before. Returns where the next
     * target's begin.
     */
    private int putSources(RecordBuffer row, int from) {
      int end = from;
      while (end < size && target(end) == target(from)) {
        end++;
      }
      row.putNumber(end - from);
      int before = 0;
      for (int i = from; i < end; i++) {
        int source = sources[(int) links[i] >>> 1];
        int step = source - before;
        row.putNumber((long) ((step << 1) ^ (step >> 31)) << 1 | (links[i] & 1));
        before = source;
      }
      return end;
    }

    private int target(int at) {
      return (int) (links[at] >>> 32);
    }
  }
}
