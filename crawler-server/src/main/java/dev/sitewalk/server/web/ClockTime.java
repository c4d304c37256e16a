package dev.sitewalk.server.web;

import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.server.round.Schedule;
import dev.sitewalk.text.Setting;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A schedule that people say in words: each day, or one day of the week, at a time.
 *
 * @param day null for each day
 */
record ClockTime(@Nullable DayOfWeek day, LocalTime time, ZoneId zone) {
  private static final Pattern CRON = Pattern.compile("(\\d{1,2}) (\\d{1,2}) \\* \\* ([*0-7])");

  /** Returns nothing for an interval, and for any other cron expression. */
  static Optional<ClockTime> of(Schedule schedule) {
    if (!(schedule instanceof Schedule.Cron cron)) {
      return Optional.empty();
    }
    Matcher fields = CRON.matcher(cron.expression());
    if (!fields.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        new ClockTime(
            fields.group(3).equals("*")
                ? null
                : DayOfWeek.SUNDAY.plus(Integer.parseInt(fields.group(3))),
            LocalTime.of(Integer.parseInt(fields.group(2)), Integer.parseInt(fields.group(1))),
            cron.zone()));
  }

  /** Returns the cron expression for one of the {@link #days} and a time such as 03:00. */
  static String toCron(String day, @Nullable String time) {
    InvalidSettingException.require(
        time != null && time.matches("([01]\\d|2[0-3]):[0-5]\\d"),
        Setting.CRON,
        "needs a time such as 03:00");
    LocalTime at = LocalTime.parse(time);
    return at.getMinute() + " " + at.getHour() + " * * " + day;
  }

  /** Returns the words for each value of cron's weekday field. */
  static Map<String, String> days() {
    Map<String, String> days = new LinkedHashMap<>();
    days.put(field(null), words(null));
    Stream.of(DayOfWeek.values()).forEach(day -> days.put(field(day), words(day)));
    return days;
  }

  String dayField() {
    return field(day);
  }

  String describe() {
    return words(day) + " at " + time + " (" + nameOf(zone) + ")";
  }

  static String nameOf(ZoneId zone) {
    return zone.normalized().equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
  }

  private static String field(@Nullable DayOfWeek day) {
    return day == null ? "*" : String.valueOf(day.getValue() % 7);
  }

  private static String words(@Nullable DayOfWeek day) {
    return "every " + (day == null ? "day" : day.getDisplayName(TextStyle.FULL, Locale.ENGLISH));
  }
}
