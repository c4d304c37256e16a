package dev.sitewalk.sitemap;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/**
 * A date in a sitemap: a moment to the second, or a whole day where the time is not known.
 *
 * @param instant the moment, or the day's start in UTC
 * @param wholeDay whether only the day is known
 */
public record W3cDate(Instant instant, boolean wholeDay) {
  /** Drops what is finer than the date's precision. */
  public W3cDate {
    instant = instant.truncatedTo(wholeDay ? ChronoUnit.DAYS : ChronoUnit.SECONDS);
  }

  /** Returns a moment, written in UTC. */
  public static W3cDate of(Instant instant) {
    return new W3cDate(instant, false);
  }

  /** Returns a day, written without a time. */
  public static W3cDate of(LocalDate day) {
    return new W3cDate(day.atStartOfDay().toInstant(ZoneOffset.UTC), true);
  }

  /** Returns {@code 2024-06-01} or {@code 2024-06-01T10:00:00Z}. */
  @Override
  public String toString() {
    LocalDateTime utc = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    if (wholeDay) {
      return utc.toLocalDate().toString();
    }
    return utc + (utc.getSecond() == 0 ? ":00Z" : "Z");
  }
}
