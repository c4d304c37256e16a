package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.CrawlListener;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * What a crawl does by the clock: reporting its counts, and committing so that a kill loses little.
 */
final class Progress {
  static final Duration TICK = Duration.ofMillis(100);

  private static final long COMMIT_EVERY = TimeUnit.MILLISECONDS.toNanos(700);

  private final CrawlListener listener;
  private final Checkpoint checkpoint;
  private long reported = System.nanoTime();
  private long committed = reported;
  private int done;
  private int errors;

  Progress(CrawlListener listener, Checkpoint checkpoint) {
    this.listener = listener;
    this.checkpoint = checkpoint;
  }

  void count(Row row) {
    done++;
    if (row.fault() != null || row.answer().status() >= 400) {
      errors++;
    }
  }

  void tick(int queued) {
    long now = System.nanoTime();
    if (now - reported >= TICK.toNanos()) {
      reported = now;
      listener.onProgress(done, queued, errors);
    }
    if (now - committed >= COMMIT_EVERY) {
      commit();
    }
  }

  void commit() {
    checkpoint.commit();
    committed = System.nanoTime();
  }
}
