package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Outlinks;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Reason;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * PageRank over the links that a crawl followed. The links stream from a temporary file on every
 * round.
 */
public final class PageRank {
  private static final float DAMPING = 0.85f;
  private static final double TOLERANCE = 1e-4;
  private static final int MAX_ROUNDS = 60;

  private final BitSet nodes = new BitSet();
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 16);
  private final FileChannel links;

  private PageRank(FileChannel links) {
    this.links = links;
  }

  /**
   * Returns each URL's rank by id. URLs that a limit left unfetched count as pages with no links.
   */
  public static float[] of(CrawlStore store, Verdicts verdicts) {
    try (FileChannel file =
        FileChannel.open(
            Files.createTempFile("sitewalk-", ".links"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      PageRank rank = new PageRank(file);
      verdicts
          .ids()
          .filter(id -> verdicts.has(id, Mark.FETCHED) || verdicts.reason(id) == Reason.LIMIT)
          .forEach(rank.nodes::set);
      rank.writeLinks(store, verdicts);
      return rank.iterate();
    } catch (IOException e) {
      throw CrawlException.ofFile(
          "use a temporary file in", Path.of(System.getProperty("java.io.tmpdir")), e);
    }
  }

  /** Writes, for each node in id order, how many links it has and then their targets. */
  private void writeLinks(CrawlStore store, Verdicts verdicts) throws IOException {
    for (int id = nodes.nextSetBit(0); id >= 0; id = nodes.nextSetBit(id + 1)) {
      Outlinks page = verdicts.has(id, Mark.FETCHED) ? store.row(id).answer().outlinks() : null;
      // A page that stands for another hands all its rank to that one.
      IntStream all =
          verdicts.standsFor(id) != 0
              ? IntStream.of(verdicts.standsFor(id))
              : page == null
                  ? IntStream.empty()
                  : IntStream.range(0, page.links().size())
                      .filter(page::follows)
                      .map(page.links()::target);
      int[] targets = all.filter(nodes::get).toArray();
      write(targets.length);
      for (int target : targets) {
        write(target);
      }
    }
    flush();
  }

  private float[] iterate() throws IOException {
    int count = nodes.cardinality();
    float[] rank = new float[nodes.length()];
    float[] next = new float[rank.length];
    Arrays.fill(rank, 1f / count);
    double change = 1;
    for (int round = 0; round < MAX_ROUNDS && change > TOLERANCE; round++) {
      float everyone = (float) ((1 - DAMPING + DAMPING * spread(rank, next)) / count);
      change = 0;
      for (int id = 0; id < rank.length; id++) {
        float value = nodes.get(id) ? everyone + DAMPING * next[id] : 0;
        change += Math.abs(value - rank[id]);
        rank[id] = value;
        next[id] = 0;
      }
    }
    return rank;
  }

  /** Passes each page's rank along its links, and returns the rank of the pages that have none. */
  private double spread(float[] rank, float[] next) throws IOException {
    links.position(0);
    buffer.clear().flip();
    double dangling = 0;
    for (int id = nodes.nextSetBit(0); id >= 0; id = nodes.nextSetBit(id + 1)) {
      int targets = read();
      dangling += targets == 0 ? rank[id] : 0;
      float share = rank[id] / Math.max(1, targets);
      for (int i = 0; i < targets; i++) {
        next[read()] += share;
      }
    }
    return dangling;
  }

  private void write(int value) throws IOException {
    if (!buffer.hasRemaining()) {
      flush();
    }
    buffer.putInt(value);
  }

  private void flush() throws IOException {
    for (buffer.flip(); buffer.hasRemaining(); ) {
      links.write(buffer);
    }
    buffer.clear();
  }

  private int read() throws IOException {
    while (buffer.remaining() < Integer.BYTES) {
      if (links.read(buffer.compact()) < 0) {
        throw new EOFException();
      }
      buffer.flip();
    }
    return buffer.getInt();
  }
}
