package dev.sitewalk.internal.fetch;

import java.util.concurrent.TimeUnit;

/**
 * Decides how many requests may be in flight: fewer when the server struggles, more again as it
 * recovers. Holds no lock and reads no clock.
 */
final class Throttle {
  private static final int SUCCESSES_PER_STEP = 50;
  private static final int SLOW_STREAK = 8;
  private static final double SLOW_FACTOR = 3;
  private static final long SLOW_MARGIN_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private int ceiling;
  private int limit;
  private int successes;
  private int slowStreak;
  private double usualNanos = -1;

  Throttle(int ceiling) {
    this.ceiling = ceiling;
    this.limit = ceiling;
  }

  int limit() {
    return limit;
  }

  void keepAtMost(int most) {
    ceiling = Math.min(ceiling, most);
    limit = Math.min(limit, most);
  }

  /** The server answered 429 or 503. */
  void refused() {
    limit = Math.max(1, limit / 2);
    successes = 0;
  }

  /** The server answered. One slow page means nothing; a streak of them means load. */
  void answered(long nanos) {
    if (usualNanos < 0 || nanos < usualNanos * SLOW_FACTOR + SLOW_MARGIN_NANOS) {
      // The usual time falls fast and rises slowly, so that creeping latency is still noticed.
      usualNanos =
          usualNanos < 0
              ? nanos
              : usualNanos + (nanos - usualNanos) * (nanos < usualNanos ? 0.2 : 0.01);
      slowStreak = 0;
      if (++successes >= SUCCESSES_PER_STEP) {
        limit = Math.min(ceiling, limit + 1);
        successes = 0;
      }
    } else if (++slowStreak >= SLOW_STREAK) {
      if (limit == 1) {
        // Slow even when asked one at a time: these pages are simply slow, and we are not the
        // cause.
        usualNanos = nanos;
      }
      slowStreak = 0;
      refused();
    }
  }
}
