package dev.sitewalk.cli;

import dev.sitewalk.Crawl;
import dev.sitewalk.Crawler;
import dev.sitewalk.SiteNotes;
import dev.sitewalk.StoredSite;
import dev.sitewalk.cli.flags.AuditFlags;
import dev.sitewalk.cli.flags.CrawlFlags;
import dev.sitewalk.cli.flags.Durations;
import dev.sitewalk.cli.flags.EngineFlags;
import dev.sitewalk.cli.flags.SitemapFlags;
import dev.sitewalk.cli.flags.StateFlag;
import dev.sitewalk.cli.output.CrawlSummary;
import dev.sitewalk.cli.output.ProgressLine;
import dev.sitewalk.cli.output.ResultFiles;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.cli.watch.AfterCommand;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.SearchEngine;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Summary;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.sitemap.SitemapOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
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

  @Mixin AuditFlags auditFlags;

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
      converter = Durations.class,
      description = "Stop that command after this long. Default: 1h.")
  Duration afterTimeout = Duration.ofHours(1);

  @Option(names = "--submit", description = "After publishing, tell search engines what changed.")
  boolean submit;

  @Mixin EngineFlags engineFlags;

  /** Checks all that can be checked without a request. */
  Prepared prepare(Context context) {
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
    Crawler.of(options.build()).check();
    return new Prepared(context, options);
  }

  /** A job that is ready to run, any number of times. */
  final class Prepared {
    private final Context context;
    private final Terminal terminal;
    private final CrawlOptions.Builder options;
    private final SitemapOptions sitemap = sitemapFlags.toOptions();
    private final ResultFiles files;
    private final @Nullable AfterCommand afterCommand =
        after == null ? null : new AfterCommand(after, afterTimeout);
    private final List<SearchEngine> engines;

    private Prepared(Context context, CrawlOptions.Builder options) {
      this.context = context;
      this.terminal = context.terminal();
      this.options = options;
      this.engines = submit ? engineFlags.engines(context.environment()) : List.of();
      this.files = auditFlags.toFiles(context.clock());
    }

    String start() {
      return options.build().start();
    }

    boolean readsStandardInput() {
      return options.build().seeds().readStandardInput();
    }

    SiteNotes notes() {
      return crawler().notes();
    }

    int run() throws InterruptedException {
      Instant started = context.clock().instant();
      Publication publication;
      Summary summary;
      boolean whole;
      try (ProgressLine progress = new ProgressLine(terminal, context.timer());
          Crawl crawl = crawler().withListener(progress).run()) {
        progress.close();
        publication = publish(crawl);
        publication = crawl.check().orElse(publication);
        progress.close();
        // Only the first of a watch's good rounds starts afresh.
        options.fresh(false);
        whole = writeFiles(crawl) && crawl.result().walls().isEmpty();
        summary = crawl.summary();
        CrawlSummary text =
            new CrawlSummary(
                crawl.result(), publication, Duration.between(started, context.clock().instant()));
        text.print(terminal, !files.isEmpty());
        if (json) {
          terminal.json(text.toJson());
        }
      }
      // The state is free by now, so a slow command holds up no other run.
      whole &=
          afterCommand == null || afterCommand.runIfDue(notes(), publication, summary, terminal);
      whole &= engines.isEmpty() || attempt(this::submit);
      return whole && summary.failed() == 0 ? Exit.DONE : Exit.INCOMPLETE;
    }

    private Crawler crawler() {
      return Crawler.of(options.build()).withTarget(sitemap);
    }

    private Publication publish(Crawl crawl) {
      try {
        return sitemapFlags.force() ? crawl.forceSitemap(sitemap) : crawl.writeSitemap(sitemap);
      } catch (CrawlException refused) {
        // These matter most when publishing is refused.
        writeFiles(crawl);
        throw refused;
      }
    }

    private boolean writeFiles(Crawl crawl) {
      ResultFiles.Kind kind =
          (report, out) ->
              report.writeCrawl(
                  reportStrategies ? crawl.compare(List.of(Strategy.values())) : null, out);
      return files.steps(crawl.result(), kind).stream()
          .map(step -> attempt(() -> wrote(step.get())))
          .reduce(true, Boolean::logicalAnd);
    }

    private boolean wrote(Path file) {
      terminal.say("Wrote " + file + ".");
      return true;
    }

    private boolean submit() {
      try (StoredSite site = crawler().storedSite()) {
        return SubmitCommand.send(site, engines, options.build().http(), terminal) == Exit.DONE;
      }
    }

    /** A step whose failure is told, but undoes no sitemap and stops no later step. */
    private boolean attempt(BooleanSupplier step) {
      try {
        return step.getAsBoolean();
      } catch (CrawlException | OutOfMemoryError e) {
        terminal.say("sitewalk: " + Sitewalk.describe(e));
        return false;
      }
    }
  }
}
