package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.fetch.Waits;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.PageKind;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * What a crawl does by the clock: reporting its counts, and committing so that a kill loses little.
 */
final class Progress {
  static final Duration TICK = Duration.ofMillis(100);

  private static final long COMMIT_EVERY = TimeUnit.MILLISECONDS.toNanos(700);

  private final CrawlListener listener;
  private final Checkpoint checkpoint;
  private final Waits waits;
  private long reported;
  private long committed = System.nanoTime();
  private int done;
  private int errors;

  Progress(CrawlListener listener, Checkpoint checkpoint, Waits waits) {
    this.waits = waits;
    this.reported = waits.nanos();
    this.listener = listener;
    this.checkpoint = checkpoint;
  }

  void count(Row row) {
    done++;
    if (row.fault() != null || row.answer().status() >= 400) {
      errors++;
    }
  }

  void tick(int queued, Supplier<List<PageKind>> busiestKinds) {
    long now = waits.nanos();
    if (now - reported >= TICK.toNanos()) {
      reported = now;
      listener.onKinds(busiestKinds.get());
      listener.onProgress(done, queued, errors);
    }
    if (System.nanoTime() - committed >= COMMIT_EVERY) {
      commit();
    }
  }

  void commit() {
    checkpoint.commit();
    committed = System.nanoTime();
  }
}
