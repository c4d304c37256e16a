package dev.sitewalk.cli;

import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.options.Address;
import dev.sitewalk.server.schedule.Scheduler;
import dev.sitewalk.server.site.Site;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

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
final class WatchCommand implements Scheduling {
  @Mixin ScheduleFlags schedule;
  @Mixin CrawlJob job;

  @Override
  public Optional<Address> loginTarget() {
    return job.crawlFlags.address();
  }

  @Override
  public Optional<Site> toSite(Context context) {
    // A node may join for the sites that were added in another's browser.
    boolean none = schedule.cluster != null && job.crawlFlags.address().isEmpty();
    return none ? Optional.empty() : Optional.of(schedule.toSite(job, context, null, false));
  }

  @Override
  public Task prepare(Context context, List<Site> sites) {
    Scheduler scheduler =
        schedule.scheduler(job, context, sites, null, schedule.log(context, OptionNames::of));
    return () -> {
      scheduler.run();
      return Exit.DONE;
    };
  }
}
