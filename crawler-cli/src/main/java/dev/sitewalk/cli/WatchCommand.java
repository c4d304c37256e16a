package dev.sitewalk.cli;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.cli.flags.Durations;
import dev.sitewalk.cli.flags.Spelling;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.cli.watch.LastRound;
import dev.sitewalk.cli.watch.Schedule;
import dev.sitewalk.options.Address;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sitewalk watch}. */
@Command(
    name = "watch",
    mixinStandardHelpOptions = true,
    header = {
      "Recrawl on a schedule, until stopped.",
      "",
      "Examples:",
      "  sitewalk watch example.com -o /var/www/html --every 6h",
      "  sitewalk watch example.com --cron '30 3 * * *' --timezone Europe/Berlin --after ./upload.sh",
      "  sitewalk watch --config sites.toml",
      ""
    })
final class WatchCommand implements Action {
  /** Sleeping does not count time suspended, so the clock is read again this often. */
  private static final Duration LONGEST_SLEEP = Duration.ofMinutes(1);

  @Option(
      names = "--every",
      paramLabel = "DURATION",
      converter = Durations.class,
      description = "Crawl now, and then at this interval, such as 6h.")
  @Nullable Duration every;

  @Option(
      names = "--cron",
      paramLabel = "'M H D M W'",
      description = "Crawl at the times of this crontab expression.")
  @Nullable String cron;

  @Option(
      names = "--timezone",
      paramLabel = "ZONE",
      description = "The zone of --cron, such as Europe/Berlin. Default: this machine's.")
  @Nullable String timezone;

  @Mixin CrawlJob job;

  @Override
  public boolean runsForEver() {
    return true;
  }

  @Override
  public Optional<Address> loginTarget() {
    return job.crawlFlags.address();
  }

  @Override
  public Task prepare(Context context) {
    CrawlJob.Prepared round = job.prepare(context);
    if (round.readsStandardInput()) {
      throw new UsageException("watch reads its seeds in every round, so they must be in a file.");
    }
    if ((every == null) == (cron == null)) {
      throw new UsageException(
          "watch needs one schedule: either --every 6h or --cron '30 3 * * *'.");
    }
    Schedule schedule =
        every != null
            ? new Schedule.Every(every)
            : Schedule.Cron.parse(requireNonNull(cron), zone());
    Instant now = context.clock().instant();
    LastRound last = new LastRound(round.notes());
    Instant began = job.fresh ? null : last.read();
    Instant due =
        began == null || began.isAfter(now) ? schedule.first(now) : schedule.next(began, began);
    return () -> watch(context, round, schedule, last, due);
  }

  private int watch(
      Context context, CrawlJob.Prepared round, Schedule schedule, LastRound last, Instant first)
      throws InterruptedException {
    Clock clock = context.clock();
    for (Instant due = first; ; due = schedule.next(due, clock.instant())) {
      if (due.isAfter(clock.instant())) {
        log(context, round, "next crawl at " + time(due));
      }
      while (due.isAfter(clock.instant())) {
        context
            .sleeper()
            .sleep(Collections.min(List.of(Duration.between(clock.instant(), due), LONGEST_SLEEP)));
      }
      // A round that is overdue, as after a restart, sets the rhythm anew.
      due = due.plus(LONGEST_SLEEP).isBefore(clock.instant()) ? clock.instant() : due;
      log(context, round, "crawling");
      try {
        round.run();
        last.write(due);
      } catch (CancellationException stopped) {
        throw stopped;
      } catch (RuntimeException e) {
        log(context, round, "this round failed. " + Sitewalk.describe(e));
      }
    }
  }

  private void log(Context context, CrawlJob.Prepared round, String message) {
    context.terminal().say(time(context.clock().instant()) + " " + round.start() + ": " + message);
  }

  private String time(Instant instant) {
    return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
        instant.truncatedTo(ChronoUnit.SECONDS).atZone(zone()));
  }

  private ZoneId zone() {
    try {
      return timezone == null ? ZoneId.systemDefault() : ZoneId.of(timezone.strip());
    } catch (DateTimeException e) {
      throw new UsageException(
          "--timezone",
          "--timezone knows no zone '"
              + timezone
              + "'"
              + Spelling.didYouMean(requireNonNull(timezone), ZoneId.getAvailableZoneIds()));
    }
  }
}
