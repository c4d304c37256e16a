package dev.sitewalk.cli;

import dev.sitewalk.cli.flags.CrawlFlags;
import dev.sitewalk.cli.flags.Durations;
import dev.sitewalk.cli.flags.SitemapFlags;
import dev.sitewalk.cli.flags.StateFlag;
import dev.sitewalk.cli.output.CrawlSummary;
import dev.sitewalk.cli.output.Inventory;
import dev.sitewalk.cli.output.ProgressLine;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.internal.crawl.FinishedCrawl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.Summary;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.sitemap.SitemapOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** One crawl of one site, from its options to its closing summary. */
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

  @Mixin StateFlag state;

  @Option(names = "--fresh", description = "Set aside what is remembered of the site.")
  boolean fresh;

  @Option(
      names = "--pages",
      paramLabel = "FILE",
      description = "Write every URL met, with its reason, to a .csv or .jsonl file.")
  @Nullable Path pages;

  @Option(names = "--json", description = "Print the summary as JSON on standard output.")
  boolean json;

  /** How a crawl ended, if it did not fail. */
  record Outcome(Summary summary, Publication publication) {
    int exitCode() {
      return summary.failed() > 0 ? Exit.INCOMPLETE : Exit.DONE;
    }
  }

  /** Checks all that can be checked without a request. */
  Prepared prepare(Context context) {
    CrawlOptions.Builder builder =
        crawlFlags.toBuilder(context.environment())
            .clock(context.clock())
            .state(state.folder())
            .fresh(fresh);
    Optional.ofNullable(strategy).ifPresent(builder::strategy);
    Optional.ofNullable(maxTime).ifPresent(builder::maxTime);
    sitemapFlags.applyTo(builder);
    return new Prepared(
        context,
        builder.build(),
        sitemapFlags.toOptions(),
        pages == null ? null : new Inventory(pages));
  }

  /** A job that is ready to run, any number of times. */
  final class Prepared {
    private final Context context;
    private final CrawlOptions options;
    private final SitemapOptions sitemap;
    private final @Nullable Inventory inventory;

    private Prepared(
        Context context,
        CrawlOptions options,
        SitemapOptions sitemap,
        @Nullable Inventory inventory) {
      this.context = context;
      this.options = options;
      this.sitemap = sitemap;
      this.inventory = inventory;
    }

    Outcome run() {
      Terminal terminal = context.terminal();
      Instant started = context.clock().instant();
      try (FinishedCrawl crawl = crawl(terminal)) {
        // Before publishing: the inventory matters most when publishing is refused.
        if (inventory != null) {
          inventory.write(crawl.listing());
        }
        Publication publication = crawl.publish(sitemap, sitemapFlags.force());
        Summary summary = crawl.listing().summarise();
        CrawlSummary text =
            new CrawlSummary(
                crawl.listing(),
                summary,
                publication,
                Duration.between(started, context.clock().instant()));
        text.print(terminal, inventory != null);
        if (json) {
          terminal.json(text.toJson());
        }
        return new Outcome(summary, publication);
      }
    }

    private FinishedCrawl crawl(Terminal terminal) {
      try (ProgressLine progress = new ProgressLine(terminal)) {
        return FinishedCrawl.run(options, null, progress);
      }
    }
  }
}
