package dev.sitewalk.server.round;

import static java.util.Objects.requireNonNull;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The times at which rounds are due. */
public sealed interface Schedule {
  /** Returns the first time after {@code now}, on a schedule that includes {@code anchor}. */
  Instant next(Instant anchor, Instant now);

  /** Returns when a site that was never watched is first due. */
  Instant first(Instant now);

  /** Returns words that can follow "crawled". */
  String describe();

  /**
   * Returns the schedule that one of two settings gives.
   *
   * @throws InvalidSettingException unless there is just one, and it is good
   */
  static Schedule of(@Nullable Duration every, @Nullable String cron, ZoneId zone) {
    if ((every == null) == (cron == null)) {
      throw new InvalidSettingException(
          Setting.EVERY,
          "Give one schedule: either ",
          Setting.EVERY,
          " 6h or ",
          Setting.CRON,
          " '30 3 * * *'.");
    }
    Schedule schedule = every != null ? new Every(every) : Cron.parse(requireNonNull(cron), zone);
    var unused = schedule.first(Instant.EPOCH);
    return schedule;
  }

  /** At once, and then at a fixed interval. */
  record Every(Duration interval) implements Schedule {
    public Every {
      InvalidSettingException.require(!interval.isZero(), Setting.EVERY, "must be more than zero");
    }

    @Override
    public String describe() {
      boolean oddDays =
          interval.toDays() > 0 && interval.toHoursPart() != 0 && interval.toMinutesPart() == 0;
      return "every " + (oddDays ? interval.toHours() + " h" : Words.duration(interval));
    }

    @Override
    public Instant next(Instant anchor, Instant now) {
      return anchor.plus(
          interval.multipliedBy(
              Duration.between(anchor, now).toMillis() / interval.toMillis() + 1));
    }

    @Override
    public Instant first(Instant now) {
      return now;
    }
  }

  /**
   * By a crontab line's five fields. As in cron, a job at fixed hours runs once on the day of a
   * clock change.
   *
   * @param weekdays those to which {@code times} are restricted besides, if any
   */
  record Cron(
      String expression,
      ExecutionTime times,
      @Nullable ExecutionTime weekdays,
      ZoneId zone,
      boolean atFixedHours)
      implements Schedule {
    private static final Duration LONGEST_CLOCK_CHANGE = Duration.ofHours(2);
    private static final Map<String, String> NICKNAMES =
        Map.of(
            "@hourly",
            "0 * * * *",
            "@daily",
            "0 0 * * *",
            "@weekly",
            "0 0 * * 0",
            "@monthly",
            "0 0 1 * *",
            "@midnight",
            "0 0 * * *",
            "@yearly",
            "0 0 1 1 *",
            "@annually",
            "0 0 1 1 *");

    public static Cron parse(String expression, ZoneId zone) {
      try {
        var parser = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
        String fields =
            NICKNAMES.getOrDefault(expression.strip().toLowerCase(Locale.ROOT), expression.strip());
        Function<String, ExecutionTime> times =
            line -> ExecutionTime.forCron(parser.parse(line).validate());
        String[] field = fields.split("\\s+", -1);
        // Either day field is enough, unless one begins with a star. The library knows only the
        // first half of that rule.
        boolean needsBoth =
            field.length == 5 && (field[2].startsWith("*/") || field[4].startsWith("*/"));
        return new Cron(
            expression.strip(),
            times.apply(needsBoth ? fields.replaceFirst("\\S+$", "*") : fields),
            needsBoth ? times.apply("* * * * " + field[4]) : null,
            zone,
            !fields.matches("\\S+\\s+\\*.*"));
      } catch (IllegalArgumentException e) {
        throw new InvalidSettingException(
            Setting.CRON,
            Setting.CRON,
            " takes five fields: minute, hour, day, month and weekday. For 3:30 each night that is '30 3 * * *'.");
      }
    }

    @Override
    public Instant next(Instant anchor, Instant now) {
      return first(now);
    }

    @Override
    public Instant first(Instant now) {
      if (!atFixedHours) {
        return after(now.atZone(zone)).toInstant();
      }
      // The search goes by the wall clock. A time that is skipped comes an hour later, and one that
      // comes twice counts the first time.
      ZonedDateTime wall =
          now.minus(LONGEST_CLOCK_CHANGE).atZone(zone).withZoneSameLocal(ZoneOffset.UTC);
      Instant next;
      do {
        wall = after(wall);
        next = wall.toLocalDateTime().atZone(zone).toInstant();
      } while (!next.isAfter(now));
      return next;
    }

    @Override
    public String describe() {
      return "at " + expression + " (" + zone + ")";
    }

    private ZonedDateTime after(ZonedDateTime time) {
      ZonedDateTime next = onAnyWeekdayAfter(time);
      while (weekdays != null && !weekdays.isMatch(next)) {
        next = onAnyWeekdayAfter(next.with(LocalTime.of(23, 59)));
      }
      return next;
    }

    private ZonedDateTime onAnyWeekdayAfter(ZonedDateTime time) {
      return times
          .nextExecution(time)
          .orElseThrow(
              () ->
                  new InvalidSettingException(
                      Setting.CRON, Setting.CRON, " names a time that never comes."))
          .truncatedTo(ChronoUnit.MINUTES);
    }
  }
}
