package dev.sitewalk.internal.fetch;

import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Spares the server: keeps the gap between requests, the limit in flight, and the pauses it asks
 * for.
 */
final class PacedFetcher implements Fetcher {
  private static final Duration LONG_PAUSE = Duration.ofSeconds(10);

  private final Fetcher next;
  private final Throttle throttle;
  private final Duration backOff;
  private final Clock clock;
  private final Consumer<Message> notices;
  private final Deque<Thread> waiting = new ArrayDeque<>();
  private long gapNanos;
  private long notBefore = System.nanoTime();
  private int inFlight;
  private int rateLimited;

  PacedFetcher(Fetcher next, HttpOptions options, Clock clock, Consumer<Message> notices) {
    this.next = next;
    this.throttle = new Throttle(options.concurrency());
    this.gapNanos = options.delay().toNanos();
    this.backOff = options.backOff();
    this.clock = clock;
    this.notices = notices;
  }

  synchronized void widenGap(Duration gap) {
    gapNanos = Math.max(gapNanos, gap.toNanos());
  }

  @Override
  public FetchResult fetch(FetchRequest request) throws InterruptedException {
    while (true) {
      boolean alone = awaitTurn();
      long started = System.nanoTime();
      FetchResult result;
      try {
        result = next.fetch(request);
        learn(result, System.nanoTime() - started, alone);
      } finally {
        release();
      }
      // A refusal while we send several requests at once is our doing, and costs the page no try.
      if (alone || !(result instanceof FetchResult.HttpError error && error.isRefusal())) {
        return result;
      }
    }
  }

  /** Waits in line for a turn. Returns whether the limit is down to one. */
  private synchronized boolean awaitTurn() throws InterruptedException {
    waiting.add(Thread.currentThread());
    try {
      while (true) {
        long early = notBefore - System.nanoTime();
        if (waiting.peek() != Thread.currentThread() || inFlight >= throttle.limit()) {
          wait();
        } else if (early > 0) {
          TimeUnit.NANOSECONDS.timedWait(this, early);
        } else {
          inFlight++;
          notBefore = System.nanoTime() + gapNanos;
          return throttle.limit() == 1;
        }
      }
    } finally {
      waiting.remove(Thread.currentThread());
      notifyAll();
    }
  }

  private synchronized void learn(FetchResult result, long nanos, boolean alone) {
    if (!result.isTransient()) {
      throttle.answered(nanos);
      rateLimited = 0;
    } else if (result instanceof FetchResult.HttpError error) {
      if (error.isRefusal()) {
        throttle.refused();
      }
      Duration asked = RetryAfter.of(error.headers(), clock.instant());
      if (asked != null
          && asked.compareTo(LONG_PAUSE) >= 0
          && notBefore - System.nanoTime() <= gapNanos) {
        notices.accept(
            Message.of(
                "The server answered ",
                error.status(),
                " with Retry-After; pausing for ",
                Words.duration(asked),
                "."));
      }
      // A rate limit that one request at a time still exceeds can only be met by waiting.
      Duration pause =
          asked != null
              ? asked
              : error.status() == 429 && alone
                  ? backOff.multipliedBy(Math.min(++rateLimited, 4))
                  : Duration.ZERO;
      notBefore = Math.max(notBefore, System.nanoTime() + pause.toNanos());
    }
  }

  private synchronized void release() {
    inFlight--;
    notifyAll();
  }
}
