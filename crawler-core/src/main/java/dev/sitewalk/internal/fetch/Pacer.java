package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Spares the server: keeps the gap between requests, the limit in flight, and the pauses that it
 * asks for.
 */
public final class Pacer implements Fetcher {
  private final Fetcher next;
  private final Throttle throttle;
  private final Gap gap;
  private final Patience patience = new Patience();
  private final Duration backOff;
  private final Clock clock;
  private final Waits waits;
  private final Consumer<Message> notices;
  private final Deque<Thread> waiting = new ArrayDeque<>();
  private final Set<Integer> rateLimitStatuses = new HashSet<>();
  private @Nullable PageUrl lastPausedFor;
  private long lastStart;
  private long pausedUntil;
  private boolean begun;
  private long requests;
  private long widenedAt;
  private int inFlight;
  private int rateLimited;

  /**
   * A request's turn.
   *
   * @param alone whether the limit in flight was down to one
   */
  private record Turn(long number, long started, boolean alone) {}

  Pacer(Fetcher next, CrawlOptions options, Waits waits, Consumer<Message> notices) {
    this.next = next;
    this.throttle = new Throttle(options.http().concurrency());
    this.gap = new Gap(options.http().delay());
    this.backOff = options.http().backOff();
    this.clock = options.clock();
    this.waits = waits;
    this.notices = notices;
    this.pausedUntil = waits.nanos();
  }

  synchronized void keepGap(Duration least) {
    gap.keepAtLeast(least);
  }

  /**
   * Says that the start page has been had. From here on the site's refusals are worth waiting out.
   */
  public synchronized void start() {
    patience.start();
  }

  /** Slows the rest of the run. */
  public synchronized void slowDown() {
    gap.widenForGood();
    throttle.refused();
  }

  /** Takes a status as this site's way of saying 429. */
  public synchronized void learnRateLimit(int status) {
    rateLimitStatuses.add(status);
  }

  /** Returns for how much longer a site that answers with this status is waited for. */
  public synchronized Duration patienceLeft(int status) {
    return Patience.limit(status == 429 || rateLimitStatuses.contains(status))
        .minus(patience.spent(waits.nanos()));
  }

  @Override
  public FetchResult fetch(FetchRequest request) throws InterruptedException {
    FetchResult result = null;
    while (true) {
      Turn turn = awaitTurn();
      if (turn == null) {
        return Failures.outOfTime(result);
      }
      try {
        result = learn(request.url(), next.fetch(request), turn);
      } finally {
        release();
      }
      // A refusal while we send several requests at once is our doing, and costs the page no try.
      if (turn.alone() || !(result instanceof FetchResult.HttpError error && error.isOverload())) {
        return result;
      }
    }
  }

  /** Waits in line. Returns null if the turn would come after the run's time is up. */
  private @Nullable Turn awaitTurn() throws InterruptedException {
    synchronized (this) {
      waiting.add(Thread.currentThread());
    }
    try {
      while (true) {
        long early;
        synchronized (this) {
          while (waiting.peek() != Thread.currentThread() || inFlight >= throttle.limit()) {
            wait();
          }
          long now = waits.nanos();
          early = Math.max(pausedUntil - now, begun ? lastStart + gap.nanos() - now : 0);
          if (early <= 0) {
            inFlight++;
            begun = true;
            lastStart = now;
            return new Turn(++requests, now, throttle.limit() == 1);
          }
        }
        if (!waits.sleep(Duration.ofNanos(early))) {
          return null;
        }
      }
    } finally {
      synchronized (this) {
        waiting.remove(Thread.currentThread());
        notifyAll();
      }
    }
  }

  private synchronized FetchResult learn(PageUrl url, FetchResult answer, Turn turn) {
    FetchResult result =
        answer instanceof FetchResult.HttpError error && rateLimitStatuses.contains(error.status())
            ? new FetchResult.HttpError(error.status(), error.headers(), error.excerpt(), true)
            : answer;
    long now = waits.nanos();
    if (!result.isTransient()) {
      throttle.answered(now - turn.started());
      gap.answered();
      patience.answered(url);
      rateLimited = 0;
    } else {
      patience.refused(now);
      if (result instanceof FetchResult.HttpError error) {
        backOff(url, error, turn, now);
      }
    }
    return result;
  }

  private void backOff(PageUrl url, FetchResult.HttpError error, Turn turn, long now) {
    if (error.isOverload()) {
      throttle.refused();
    }
    Duration asked = RetryAfter.of(error.headers(), clock.instant());
    // Requests that were under way when the gap was last widened say nothing of the new one.
    if (error.rateLimit() && (asked == null || asked.isZero()) && turn.number() > widenedAt) {
      gap.refused();
      widenedAt = requests;
    }
    Duration pause =
        asked != null
            ? patience.grant(url, asked, error.rateLimit(), now)
            : error.rateLimit() && turn.alone()
                ? backOff.multipliedBy(Math.min(++rateLimited, 4))
                : Duration.ZERO;
    if (asked != null
        && pause.compareTo(Patience.LONG_PAUSE) >= 0
        && pausedUntil - now <= 0
        && !url.equals(lastPausedFor)) {
      lastPausedFor = url;
      notices.accept(
          Message.of(
              Words.cut(url.toString(), 300),
              " answered ",
              error.status(),
              " with Retry-After; pausing for ",
              Words.duration(pause),
              "."));
    }
    pausedUntil = now + Math.max(pausedUntil - now, pause.toNanos());
  }

  private synchronized void release() {
    inFlight--;
    notifyAll();
  }
}
