package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.Timer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The pace at which one host is asked: the gap between requests, the limit in flight, and any
 * pause. The crawls of a process that run on one host at the same time share it, and the strictest
 * of their settings holds.
 */
final class HostPace {
  private static final Map<Key, HostPace> IN_USE = new HashMap<>();

  private final Key key;
  private final Throttle throttle;
  private final Gap gap = new Gap(Duration.ZERO);
  private final Deque<Thread> waiting = new ArrayDeque<>();
  private int users;
  private long lastStart;
  private long pausedUntil;
  private long requests;
  private long widenedAt;
  private int inFlight;

  /** Two timers' readings say nothing of each other. */
  private record Key(String host, Timer timer) {}

  /**
   * A request's turn.
   *
   * @param alone whether the limit in flight was down to one
   */
  record Turn(long number, long started, boolean alone) {}

  private HostPace(Key key, int concurrency) {
    this.key = key;
    this.throttle = new Throttle(concurrency);
    this.pausedUntil = key.timer().nanos();
  }

  /** The caller must {@link #leave} it. */
  static HostPace join(CrawlOptions options) {
    Key key = new Key(SameSite.name(PageUrl.ofNormalised(options.start())), options.timer());
    synchronized (IN_USE) {
      HostPace pace =
          IN_USE.computeIfAbsent(key, unused -> new HostPace(key, options.http().concurrency()));
      pace.users++;
      pace.keepWithin(options.http());
      return pace;
    }
  }

  void leave() {
    synchronized (IN_USE) {
      users--;
      if (users == 0) {
        IN_USE.remove(key);
      }
    }
  }

  private synchronized void keepWithin(HttpOptions http) {
    throttle.keepAtMost(http.concurrency());
    gap.keepAtLeast(http.delay());
  }

  synchronized void keepGap(Duration least) {
    gap.keepAtLeast(least);
  }

  synchronized void slowDown() {
    gap.widenForGood();
    throttle.refused();
  }

  /** Waits in line. Returns null if the turn would come after the run's time is up. */
  @Nullable Turn awaitTurn(Waits waits) throws InterruptedException {
    synchronized (this) {
      long now = waits.nanos();
      if (waiting.isEmpty() && inFlight < throttle.limit() && nanosToWait(now) <= 0) {
        return startTurn(now);
      }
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
          early = nanosToWait(now);
          if (early <= 0) {
            return startTurn(now);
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

  private long nanosToWait(long now) {
    return Math.max(pausedUntil - now, requests > 0 ? lastStart + gap.nanos() - now : 0);
  }

  private Turn startTurn(long now) {
    inFlight++;
    lastStart = now;
    return new Turn(++requests, now, throttle.limit() == 1);
  }

  synchronized void endTurn() {
    inFlight--;
    if (!waiting.isEmpty()) {
      notifyAll();
    }
  }

  synchronized void answered(Turn turn, long now) {
    throttle.answered(now - turn.started());
    gap.answered();
  }

  synchronized void overloaded() {
    throttle.refused();
  }

  /** Requests that were under way when the gap was last widened say nothing of the new one. */
  synchronized void widenGap(Turn turn) {
    if (turn.number() > widenedAt) {
      gap.refused();
      widenedAt = requests;
    }
  }

  /** Returns whether no pause was under way. */
  synchronized boolean pause(Duration span, long now) {
    boolean fresh = pausedUntil - now <= 0;
    pausedUntil = now + Math.max(pausedUntil - now, span.toNanos());
    return fresh;
  }
}
