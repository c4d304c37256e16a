package dev.sitewalk.server.cluster;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/**
 * The database's time, by which all nodes judge heartbeats and what is due. By their own clocks, a
 * node that is ahead would take the others for dead.
 */
final class DatabaseClock implements InstantSource {
  /**
   * A smaller difference is ignored: it is more likely the query's latency than a drift of the
   * clocks.
   */
  private static final Duration TOLERANCE = Duration.ofMillis(250);

  private volatile Reading last;

  private record Reading(Instant time, long nanos) {}

  /** It starts from this machine's time. */
  DatabaseClock(Instant now) {
    last = new Reading(now, System.nanoTime());
  }

  void set(Instant now) {
    if (Duration.between(instant(), now).abs().compareTo(TOLERANCE) > 0) {
      last = new Reading(now, System.nanoTime());
    }
  }

  @Override
  public Instant instant() {
    Reading reading = last;
    return reading.time().plusNanos(System.nanoTime() - reading.nanos());
  }
}
