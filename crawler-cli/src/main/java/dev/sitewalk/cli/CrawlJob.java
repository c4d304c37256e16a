package dev.sitewalk.cli;

import dev.sitewalk.cli.flags.CrawlFlags;
import dev.sitewalk.cli.flags.Durations;
import dev.sitewalk.cli.flags.EngineFlags;
import dev.sitewalk.cli.flags.SitemapFlags;
import dev.sitewalk.cli.flags.StateFlag;
import dev.sitewalk.cli.output.CrawlSummary;
import dev.sitewalk.cli.output.Inventory;
import dev.sitewalk.cli.output.ProgressLine;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.cli.report.Report;
import dev.sitewalk.cli.watch.AfterCommand;
import dev.sitewalk.internal.crawl.FinishedCrawl;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.seed.SeedLoader;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.submit.Submission;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Seeds;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.Summary;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.sitemap.SitemapOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * One crawl of one site, from its options to what follows publishing. {@code crawl} runs it once
 * and {@code watch} again and again.
 */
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
      converter = Durations.class,
      description = "Stop fetching after this long, such as 90s or 6h, and publish.")
  @Nullable Duration maxTime;

  @Option(
      names = "--adaptive",
      description = "Revisit each page by how often it changes, at least every two weeks.")
  boolean adaptive;

  @Mixin StateFlag state;

  @Option(names = "--fresh", description = "Set aside what is remembered of the site.")
  boolean fresh;

  @Option(
      names = "--pages",
      paramLabel = "FILE",
      description = "Write every URL met, with its reason, to a .csv or .jsonl file.")
  @Nullable Path pages;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write a self-contained HTML report of the site.")
  @Nullable Path reportFile;

  @Option(names = "--json", description = "Print the summary as JSON on standard output.")
  boolean json;

  @Option(
      names = "--after",
      paramLabel = "COMMAND",
      description = "Run this shell command when the sitemap has changed.")
  @Nullable String after;

  @Option(names = "--submit", description = "After publishing, tell search engines what changed.")
  boolean submit;

  @Mixin EngineFlags engineFlags;

  /** Checks all that can be checked without a request. */
  Prepared prepare(Context context) {
    CrawlOptions.Builder options =
        crawlFlags.toBuilder(context.environment())
            .clock(context.clock())
            .state(state.folder())
            .fresh(fresh)
            .adaptive(adaptive);
    Optional.ofNullable(strategy).ifPresent(options::strategy);
    Optional.ofNullable(maxTime).ifPresent(options::maxTime);
    context.rules().forEach(options::rule);
    sitemapFlags.applyTo(options);
    if (submit) {
      var unused = engineFlags.engines(context.environment());
    }
    return new Prepared(context, options);
  }

  /** A job that is ready to run, any number of times. */
  final class Prepared {
    private final Context context;
    private final Terminal terminal;
    private final CrawlOptions.Builder options;
    private final SitemapOptions sitemap = sitemapFlags.toOptions();
    private final @Nullable Inventory inventory = pages == null ? null : new Inventory(pages);

    private final @Nullable Report report;

    private Prepared(Context context, CrawlOptions.Builder options) {
      this.context = context;
      this.terminal = context.terminal();
      this.options = options;
      this.report = reportFile == null ? null : new Report(reportFile, context.clock());
    }

    String start() {
      return options.build().start();
    }

    boolean readsStandardInput() {
      Seeds seeds = options.build().seeds();
      return Stream.concat(seeds.urlLists().stream(), seeds.logs().stream())
          .anyMatch(SeedLoader::isStandardInput);
    }

    Path stateFile() {
      return CrawlStore.fileFor(options.build());
    }

    int run() throws InterruptedException {
      Instant started = context.clock().instant();
      try (FinishedCrawl crawl = crawl()) {
        // Only the first of a watch's rounds starts afresh.
        options.fresh(false);
        Listing listing = crawl.listing();
        // Before publishing: these matter most when publishing is refused.
        if (inventory != null) {
          terminal.say("Wrote " + inventory.write(listing) + ".");
        }
        if (report != null) {
          terminal.say("Wrote " + report.ofCrawl(crawl.compare()) + ".");
        }
        Publication publication = crawl.publish(sitemap, sitemapFlags.force());
        Summary summary = listing.summarise();
        CrawlSummary text =
            new CrawlSummary(
                listing,
                summary,
                publication,
                Duration.between(started, context.clock().instant()));
        text.print(terminal, inventory != null);
        if (json) {
          terminal.json(text.toJson());
        }
        boolean handedOn =
            after == null
                || new AfterCommand(after)
                    .runIfDue(listing.store(), publication, summary, terminal);
        boolean submitted =
            !submit
                || SubmitCommand.send(
                        new Submission(listing),
                        engineFlags.engines(context.environment()),
                        options.build().http(),
                        terminal)
                    == Exit.DONE;
        return summary.failed() == 0 && handedOn && submitted ? Exit.DONE : Exit.INCOMPLETE;
      }
    }

    private FinishedCrawl crawl() {
      try (ProgressLine progress = new ProgressLine(terminal)) {
        return FinishedCrawl.run(options.build(), null, progress);
      }
    }
  }
}
