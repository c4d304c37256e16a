package dev.sitewalk.cli;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.cli.flags.DurationConverter;
import dev.sitewalk.cli.flags.Secrets;
import dev.sitewalk.cli.flags.Spelling;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.cli.watch.FailureCommand;
import dev.sitewalk.cli.watch.ShellCommand;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.RenderOptions;
import dev.sitewalk.server.cluster.ClusterNode;
import dev.sitewalk.server.cluster.ClusterScheduler;
import dev.sitewalk.server.cluster.DatabaseUrl;
import dev.sitewalk.server.cluster.SecretsKey;
import dev.sitewalk.server.round.FollowUp;
import dev.sitewalk.server.round.Job;
import dev.sitewalk.server.round.Schedule;
import dev.sitewalk.server.schedule.LocalScheduler;
import dev.sitewalk.server.schedule.Scheduler;
import dev.sitewalk.server.site.AddedSites;
import dev.sitewalk.server.site.Log;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.text.Setting;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** When sites are crawled, and who hears of a failure. */
final class ScheduleFlags {
  private static final int MAX_PARALLEL = 256;

  @Option(
      names = "--every",
      paramLabel = "DURATION",
      converter = DurationConverter.class,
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

  @Option(
      names = "--parallel",
      paramLabel = "N",
      description = "Crawl this many sites at once. Default: 4.")
  int parallel = 4;

  @Option(
      names = "--cluster",
      paramLabel = "postgresql://…",
      description =
          "Share the sites with every machine that uses this database. Its password can be in PGPASSWORD.")
  @Nullable String cluster;

  @Option(
      names = "--on-failure",
      paramLabel = "COMMAND",
      description =
          "Run this shell command when a round fails or its result is not trusted, and when the site recovers.")
  @Nullable String onFailure;

  /** {@code otherwise} is the interval if no schedule is given. */
  Site toSite(CrawlJob job, Context context, @Nullable Duration otherwise, boolean servesSitemap) {
    Job round = job.toJob(context, alerts(job, context), cluster != null);
    if (round.options().seeds().readStandardInput()) {
      throw new UsageException(
          "A schedule reads its seeds for every crawl, so they must be in a file.");
    }
    return Site.of(
        round,
        Schedule.of(every == null && cron == null ? otherwise : every, cron, zone()),
        servesSitemap,
        null);
  }

  FollowUp alerts(CrawlJob job, Context context) {
    return new FailureCommand(
        onFailure == null ? null : new ShellCommand(onFailure, job.afterTimeout),
        context.terminal());
  }

  /**
   * Sites added in the browser take the operator's route, pace, browser and alerts, but no login.
   */
  AddedSites addedSites(CrawlJob job, Context context, boolean publicOnly) {
    Path out = job.sitemapFlags.folder();
    HttpOptions http = job.crawlFlags.http(context.environment());
    return new AddedSites(
        job.state.folder(),
        out.toString().isEmpty() || job.crawlFlags.address().isPresent()
            ? job.state.folder().resolve("sitemaps")
            : out,
        http.forAnotherSite().publicOnly(publicOnly).build(),
        context.clock(),
        context.timer(),
        alerts(job, context),
        job.publishFlags.recipients(context.environment(), http),
        new RenderOptions(job.crawlFlags.browser(context.environment()), null),
        job.engineFlags.indexNowEndpoint());
  }

  Log log(Context context, Function<Setting, String> names) {
    return new Log(context.terminal()::say, context.clock(), zone(), names);
  }

  /** With no {@code added}, there is no browser. */
  Scheduler scheduler(
      CrawlJob job, Context context, List<Site> sites, @Nullable AddedSites added, Log log) {
    if (parallel < 1 || parallel > MAX_PARALLEL) {
      throw new UsageException("--parallel", "--parallel must be from 1 to " + MAX_PARALLEL + ".");
    }
    if (cluster == null) {
      return new LocalScheduler(
          Site.withDistinctIds(sites), added, parallel, log, context.sleeper());
    }
    Set<Path> states = new HashSet<>();
    for (Site site : sites) {
      if (site.job().options().fresh()) {
        throw new UsageException(
            "--fresh",
            "--fresh cannot go with --cluster, where every node would start afresh in its turn.");
      }
      if (!states.add(site.stateFile())) {
        throw new UsageException(
            site.url()
                + " is there twice. In a cluster, give each [[site]] of one address its own state.");
      }
    }
    return new ClusterScheduler(
        new ClusterNode(
            database(cluster, context),
            Site.withDistinctIds(sites),
            added != null ? added : addedSites(job, context, false),
            new SecretsKey(secretsKey(context)),
            parallel,
            log));
  }

  private static String secretsKey(Context context) {
    String key = context.environment().getOrDefault(SecretsKey.VARIABLE, "").strip();
    if (!key.isEmpty() && key.length() < SecretsKey.SHORTEST) {
      throw new UsageException(
          SecretsKey.VARIABLE + " must have at least " + SecretsKey.SHORTEST + " characters.");
    }
    return key;
  }

  private static DatabaseUrl database(String typed, Context context) {
    try {
      return new DatabaseUrl(
          Secrets.expand("--cluster", typed, context.environment()), context.environment());
    } catch (DatabaseUrl.Unusable e) {
      throw new UsageException("--cluster", "--cluster " + e.getMessage() + ".");
    }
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
