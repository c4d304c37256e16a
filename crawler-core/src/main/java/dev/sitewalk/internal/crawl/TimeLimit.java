package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.Waits;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;

/** The time that a run has for fetching, and what came of it. */
final class TimeLimit {
  private final Waits waits;
  private final CrawlListener listener;
  private boolean announced;
  private boolean putOff;
  private boolean progressed;

  TimeLimit(Waits waits, CrawlListener listener) {
    this.waits = waits;
    this.listener = listener;
  }

  /** It is up early if the site asks for a pause that would outlast it. */
  boolean isUp() {
    return announced || waits.isTimeUp();
  }

  /** Notes that fetching has stopped, and whether that left some URL unasked. */
  void noteStop(boolean unasked) {
    putOff |= unasked;
    if (!announced) {
      announced = true;
      listener.onNotice(
          Message.of(
              Setting.MAX_TIME, " is up. Pages not reached stay as the last crawl found them."));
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
