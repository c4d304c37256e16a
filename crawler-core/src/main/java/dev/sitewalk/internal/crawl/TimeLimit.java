package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The time that a run has for fetching, and what came of it. */
final class TimeLimit {
  private final Clock clock;
  private final @Nullable Instant deadline;
  private final CrawlListener listener;
  private boolean announced;
  private boolean putOff;
  private boolean progressed;

  TimeLimit(CrawlOptions options, CrawlListener listener) {
    this.clock = options.clock();
    this.deadline = options.maxTime() == null ? null : clock.instant().plus(options.maxTime());
    this.listener = listener;
  }

  boolean isUp() {
    return deadline != null && !clock.instant().isBefore(deadline);
  }

  /** Notes that fetching has stopped, and whether that left some URL unasked. */
  void noteStop(boolean unasked) {
    putOff |= unasked;
    if (!announced) {
      announced = true;
      listener.onNotice(
          Message.of(Setting.MAX_TIME, " is up. Pages not reached keep their last known facts."));
    }
  }

  void noteAnswer(FetchResult result) {
    progressed |= result.status() != 0 && !result.isTransient();
  }

  boolean hasPutOff() {
    return putOff;
  }

  /**
   * Returns whether the next run should go on where this one stopped. If a few hanging pages used
   * up the time, it would never see the rest again.
   */
  boolean isWorthGoingOn() {
    return putOff && progressed;
  }
}
