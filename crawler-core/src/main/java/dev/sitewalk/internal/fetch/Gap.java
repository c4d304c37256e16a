package dev.sitewalk.internal.fetch;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * The least time between the starts of two requests. It widens under a rate limit, and narrows
 * again as requests pass. Holds no lock and reads no clock.
 */
final class Gap {
  private static final long FIRST_STEP = TimeUnit.MILLISECONDS.toNanos(250);
  private static final long WIDEST = TimeUnit.SECONDS.toNanos(30);
  private static final long NEGLIGIBLE = TimeUnit.MILLISECONDS.toNanos(5);
  private static final double NARROWING = 0.95;

  /**
   * Refusals that go on and on mean a closed window and not too high a rate, so they widen it no
   * further.
   */
  private static final int STEPS_IN_A_ROW = 2;

  private long least;
  private long learned;
  private int steps;

  Gap(Duration least) {
    this.least = least.toNanos();
  }

  long nanos() {
    return Math.max(least, learned);
  }

  void keepAtLeast(Duration gap) {
    least = Math.max(least, gap.toNanos());
  }

  void refused() {
    if (steps++ < STEPS_IN_A_ROW) {
      learned = doubled();
    }
  }

  void answered() {
    steps = 0;
    learned = learned < NEGLIGIBLE ? 0 : (long) (learned * NARROWING);
  }

  /** Widens it for the rest of the run. */
  void widenForGood() {
    least = Math.max(least, Math.min(WIDEST, Math.max(FIRST_STEP, 2 * least)));
  }

  private long doubled() {
    return Math.min(WIDEST, Math.max(FIRST_STEP, 2 * nanos()));
  }
}
