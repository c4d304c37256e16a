package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.store.PageRecord;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * What a crawl does by the clock: reporting progress, and committing so that a kill loses little.
 */
final class ProgressTicker {
  private static final long COMMIT_EVERY = TimeUnit.MILLISECONDS.toNanos(700);

  private final CrawlRun crawlRun;
  private final long reportEvery;
  private long reported = System.nanoTime();
  private long committed = reported;
  private int done;
  private int errors;

  ProgressTicker(CrawlRun crawlRun, Duration reportEvery) {
    this.crawlRun = crawlRun;
    this.reportEvery = reportEvery.toNanos();
  }

  void count(PageRecord record) {
    done++;
    if (record.fault() != null || record.status() >= 400) {
      errors++;
    }
  }

  void beat(int queued) {
    long now = System.nanoTime();
    if (now - reported >= reportEvery) {
      reported = now;
      crawlRun.listener().onProgress(done, queued, errors);
    }
    if (now - committed >= COMMIT_EVERY) {
      crawlRun.commit();
      committed = System.nanoTime();
    }
  }
}
