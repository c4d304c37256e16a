package dev.sitewalk.cli;

import dev.sitewalk.Crawler;
import dev.sitewalk.cli.flags.AuditFlags;
import dev.sitewalk.cli.flags.CrawlFlags;
import dev.sitewalk.cli.flags.DeployFlags;
import dev.sitewalk.cli.flags.DurationConverter;
import dev.sitewalk.cli.flags.EngineFlags;
import dev.sitewalk.cli.flags.PublishFlags;
import dev.sitewalk.cli.flags.SitemapFlags;
import dev.sitewalk.cli.flags.StateFlag;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.cli.watch.AfterCommand;
import dev.sitewalk.cli.watch.ShellCommand;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Destination;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.Finding;
import dev.sitewalk.server.round.FollowUp;
import dev.sitewalk.server.round.Job;
import dev.sitewalk.sitemap.SitemapOptions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of one crawl of one site, and of what follows it. */
final class CrawlJob {
  @Mixin SitemapFlags sitemapFlags;
  @Mixin CrawlFlags crawlFlags;

  @Option(
      names = "--strategy",
      paramLabel = "NAME",
      description = "The order: ${COMPLETION-CANDIDATES}. Default: bfs.")
  @Nullable Strategy strategy;

  @Option(
      names = "--max-time",
      paramLabel = "DURATION",
      converter = DurationConverter.class,
      description = "Stop fetching after this long, such as 90s or 6h, and write the sitemap.")
  @Nullable Duration maxTime;

  @Option(
      names = "--adaptive",
      description = "Revisit each page by how often it changes, at least every two weeks.")
  boolean adaptive;

  @Mixin StateFlag state;

  @Option(
      names = "--fresh",
      description =
          "Start over: back up the site's saved state, with its dates, and use none of it.")
  boolean fresh;

  @Mixin AuditFlags auditFlags;

  @Mixin DeployFlags deployFlags;

  @Mixin PublishFlags publishFlags;

  @Option(
      names = "--report-strategies",
      description = "Add a comparison of the strategies to the report. It takes no request.")
  boolean reportStrategies;

  @Option(names = "--json", description = "Print the summary as JSON on standard output.")
  boolean json;

  @Option(
      names = "--after",
      paramLabel = "COMMAND",
      description = "Run this shell command when the sitemap has changed.")
  @Nullable String after;

  @Option(
      names = "--after-timeout",
      paramLabel = "DURATION",
      converter = DurationConverter.class,
      description = "Stop that command after this long. Default: 1h.")
  Duration afterTimeout = Duration.ofHours(1);

  @Option(
      names = "--submit",
      description = "Once the sitemap is written, tell search engines what changed.")
  boolean submit;

  @Mixin EngineFlags engineFlags;

  /**
   * Checks all that can be checked without a request. {@code inCluster} says that other machines
   * take turns with this one.
   */
  Job toJob(Context context, @Nullable FollowUp alerts, boolean inCluster) {
    CrawlOptions.Builder options =
        crawlFlags.toBuilder(context.environment())
            .clock(context.clock())
            .timer(context.timer())
            .force(sitemapFlags.force())
            .state(state.folder())
            .fresh(fresh)
            .adaptive(adaptive);
    Optional.ofNullable(strategy).ifPresent(options::strategy);
    Optional.ofNullable(maxTime).ifPresent(options::maxTime);
    context.rules().forEach(options::rule);
    sitemapFlags.applyTo(options);
    auditFlags.applyTo(options);
    deployFlags.applyTo(options, context.environment());
    CrawlOptions built = options.build();
    Crawler.of(built).check();
    SitemapOptions sitemap = sitemapFlags.toOptions();
    Destination destination = publishFlags.destination(context.environment());
    boolean failsIfNotLive = built.failOn().contains(Finding.Kind.NOT_LIVE);
    if (failsIfNotLive
        && destination == null
        && (built.publicUrl() != null || built.folder() != null || after != null)) {
      throw new UsageException(
          "--fail-on",
          "--fail-on not-live needs --publish here, since that check runs after the upload.");
    }
    return new Job(
        built,
        sitemap,
        new Steps(
            context,
            auditFlags.toFiles(context.clock()),
            reportStrategies,
            json,
            after == null
                ? null
                : new AfterCommand(new ShellCommand(after, afterTimeout), inCluster),
            submit ? engineFlags.engines(context.environment()) : List.of(),
            built.http(),
            alerts,
            () -> {},
            destination),
        destination,
        publishFlags.recipients(context.environment(), built.http()),
        failsIfNotLive);
  }
}
