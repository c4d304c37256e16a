package dev.sitewalk.testing;

import dev.sitewalk.options.Timer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A clock that moves only when told to, or when someone sleeps on it. */
public final class TestClock extends Clock implements Timer {
  private long nanos;

  @Override
  public synchronized long nanos() {
    return nanos;
  }

  @Override
  public void sleep(Duration span) {
    advance(span);
  }

  private volatile Instant now = Instant.parse("2025-01-01T00:00:00Z");

  public synchronized void advance(Duration span) {
    now = now.plus(span);
    nanos += span.isNegative() ? 0 : span.toNanos();
  }

  @Override
  public Instant instant() {
    return now;
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    throw new UnsupportedOperationException();
  }
}
