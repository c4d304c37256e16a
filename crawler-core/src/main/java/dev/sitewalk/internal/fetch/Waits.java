package dev.sitewalk.internal.fetch;

import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Timer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Every pause of a run goes through here, so that none outlasts its time limit. Safe for many
 * threads.
 */
public final class Waits {
  private final Timer timer;
  private final Clock clock;
  private final @Nullable Instant deadline;

  /** The time limit counts from now. */
  Waits(CrawlOptions options) {
    this.timer = options.timer();
    this.clock = options.clock();
    this.deadline = options.maxTime() == null ? null : clock.instant().plus(options.maxTime());
  }

  public long nanos() {
    return timer.nanos();
  }

  /** Returns null if there is no limit. */
  @Nullable Duration timeLeft() {
    return deadline == null ? null : Duration.between(clock.instant(), deadline);
  }

  public boolean isTimeUp() {
    return deadline != null && !clock.instant().isBefore(deadline);
  }

  /** Returns false, at once, if the time would be up by then. */
  public boolean sleep(Duration span) throws InterruptedException {
    Duration left = timeLeft();
    if (left != null && span.compareTo(left) >= 0) {
      return false;
    }
    timer.sleep(span);
    return true;
  }
}
