package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.options.CrawlOptions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;

/** Numbers the runs, and decides whether an unfinished one is resumed. */
final class RunLog {
  private static final Duration RESUMABLE_FOR = Duration.ofDays(1);

  private final CrawlStore store;
  private final Clock clock;
  private final int run;
  private final boolean resumed;

  RunLog(CrawlStore store, CrawlOptions options) {
    this.store = store;
    this.clock = options.clock();
    String settings = settings(options);
    Instant touched = Instant.ofEpochSecond(store.getNumber("run.touched"));
    this.resumed =
        store.get("run.unfinished").equals(settings)
            && touched.plus(RESUMABLE_FOR).isAfter(clock.instant());
    this.run = (int) store.getNumber("run") + (resumed ? 0 : 1);
    store.set("run", run);
    if (!resumed) {
      long now = clock.instant().getEpochSecond();
      store.set("run.gap", Math.max(0, now - store.getNumber("run.began")));
      store.set("run.began", now);
    }
    store.set("run.unfinished", settings);
  }

  int run() {
    return run;
  }

  boolean resumed() {
    return resumed;
  }

  /** Returns the time from the beginning of the run before to the beginning of this one. */
  Duration gap() {
    return Duration.ofSeconds(store.getNumber("run.gap"));
  }

  void touch() {
    store.set("run.touched", clock.instant().getEpochSecond());
  }

  void finish() {
    store.set("run.unfinished", "");
  }

  /**
   * What decides which pages are fetched and how they read. Pace does not. Of credentials, only
   * names may be stored.
   */
  private static String settings(CrawlOptions options) {
    return Arrays.asList(
            options.start(),
            options.strategy(),
            options.maxPages(),
            options.maxDepth(),
            options.include(),
            options.exclude(),
            options.unlist(),
            options.stripParams(),
            options.publicUrl(),
            options.ignoreRobots(),
            options.detectTraps(),
            options.folder(),
            options.extensions(),
            options.render(),
            options.http().userAgent(),
            options.credentials().stream().map(Map.Entry::getKey).toList())
        .toString();
  }
}
