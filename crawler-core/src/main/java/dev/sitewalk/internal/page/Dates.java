package dev.sitewalk.internal.page;

import dev.sitewalk.sitemap.W3cDate;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates, and believes only those that can be true. */
public final class Dates {
  public static final Instant FIRST_WEB_PAGE = Instant.ofEpochSecond(662_688_000); // 1991-01-01

  /** A day that has begun somewhere may lie this far ahead. */
  public static final Duration EARLIEST_ZONE = Duration.ofHours(14);

  private static final Pattern ISO =
      Pattern.compile(
          "(?i)(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d(?::\\d\\d)?)(?:[.,]\\d+)? ?(?:(Z|UTC|GMT)|([+-]\\d\\d(?::?\\d\\d)?))?)?");

  /** Loaded only when a page needs it. */
  private static final class Mail {
    static final DateTimeFormatter FORMAT =
        new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("d [MMMM][MMM] [uuuu][uu][ H:mm[:ss]][ xx][ z]")
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 24)
            .toFormatter(Locale.US)
            .withZone(ZoneOffset.UTC);
  }

  private Dates() {}

  /** Reads an ISO 8601 date. A time with no zone names no moment, so only its day is kept. */
  public static @Nullable W3cDate parse(@Nullable String text) {
    Matcher found = text == null || text.isEmpty() ? null : ISO.matcher(text.strip());
    if (found == null || !found.matches()) {
      return null;
    }
    try {
      LocalDate day = LocalDate.parse(found.group(1));
      if (found.group(3) == null && found.group(4) == null) {
        return W3cDate.of(day);
      }
      ZoneOffset zone = found.group(4) == null ? ZoneOffset.UTC : ZoneOffset.of(found.group(4));
      return W3cDate.of(day.atTime(LocalTime.parse(found.group(2))).toInstant(zone));
    } catch (DateTimeException e) {
      return null;
    }
  }

  /**
   * Reads a date by ISO 8601, RFC 822 or RFC 850, less its weekday. A day with no time lasts to its
   * end.
   */
  static @Nullable Instant parseExpiry(String text) {
    W3cDate iso = parse(text.toUpperCase(Locale.ROOT));
    if (iso != null) {
      return iso.wholeDay() ? iso.instant().plus(Duration.ofDays(1)) : iso.instant();
    }
    try {
      return Mail.FORMAT.parse(
          text.toUpperCase(Locale.ROOT).replaceFirst("^(\\d+)-(\\w+)-", "$1 $2 "), Instant::from);
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** Returns whether a date lies between the web's beginning and now. */
  public static boolean isPossible(W3cDate date, Instant now) {
    Instant latest = date.wholeDay() ? now.plus(EARLIEST_ZONE) : now.plusSeconds(1);
    return !date.instant().isBefore(FIRST_WEB_PAGE) && !date.instant().isAfter(latest);
  }

  /** Returns the date, or null if it is impossible or merely the time of the response. */
  public static @Nullable W3cDate believe(@Nullable W3cDate date, Instant responded, Instant now) {
    if (date == null || !isPossible(date, now)) {
      return null;
    }
    return !date.wholeDay() && isStamp(date.instant(), responded) ? null : date;
  }

  /** Returns whether a time is merely that of the response. */
  public static boolean isStamp(Instant time, Instant responded) {
    return Math.abs(time.getEpochSecond() - responded.getEpochSecond()) <= 1;
  }
}
