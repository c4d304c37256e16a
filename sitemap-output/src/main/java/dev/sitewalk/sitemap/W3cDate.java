package dev.sitewalk.sitemap;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date in a sitemap: a moment to the second, or a whole day where the time is not known.
 *
 * @param instant the moment, or the day's start in UTC
 * @param wholeDay whether only the day is known
 * @param written how a sitemap has spelled it, such as with a time zone; null for the usual
 *     spelling
 */
public record W3cDate(Instant instant, boolean wholeDay, @Nullable String written) {
  private static final Pattern FORM =
      Pattern.compile(
          "\\d{4}(-\\d\\d(-\\d\\d(T\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?(Z|[+-]\\d\\d:\\d\\d))?)?)?");

  /** Drops what is finer than the date's precision, and refuses a spelling that is no W3C date. */
  public W3cDate {
    instant = instant.truncatedTo(wholeDay ? ChronoUnit.DAYS : ChronoUnit.SECONDS);
    if (written != null && !FORM.matcher(written).matches()) {
      throw new IllegalArgumentException("Not a W3C date: " + written);
    }
  }

  /** For a date in the usual spelling. */
  public W3cDate(Instant instant, boolean wholeDay) {
    this(instant, wholeDay, null);
  }

  /** Reads a sitemap's date and keeps its spelling. Returns null if the text is no W3C date. */
  public static @Nullable W3cDate parse(String text) {
    if (!FORM.matcher(text).matches()) {
      return null;
    }
    try {
      W3cDate date =
          text.contains("T")
              ? of(OffsetDateTime.parse(text).toInstant())
              : of(LocalDate.parse((text + "-01-01").substring(0, 10)));
      return date.toString().equals(text) ? date : new W3cDate(date.instant, date.wholeDay, text);
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  /** Returns a moment, written in UTC. */
  public static W3cDate of(Instant instant) {
    return new W3cDate(instant, false);
  }

  /** Returns a day, written without a time. */
  public static W3cDate of(LocalDate day) {
    return new W3cDate(day.atStartOfDay().toInstant(ZoneOffset.UTC), true);
  }

  /**
   * Returns {@code 2024-06-01} or {@code 2024-06-01T10:00:00Z}, unless it is {@link #written}
   * otherwise.
   */
  @Override
  public String toString() {
    if (written != null) {
      return written;
    }
    LocalDateTime utc = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    if (wholeDay) {
      return utc.toLocalDate().toString();
    }
    return utc + (utc.getSecond() == 0 ? ":00Z" : "Z");
  }
}
