package dev.sitewalk.cli;

import dev.sitewalk.Crawl;
import dev.sitewalk.Crawler;
import dev.sitewalk.StoredSite;
import dev.sitewalk.cli.output.CrawlSummary;
import dev.sitewalk.cli.output.FindingLines;
import dev.sitewalk.cli.output.ResultFiles;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.cli.watch.AfterCommand;
import dev.sitewalk.options.Destination;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.SearchEngine;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Summary;
import dev.sitewalk.server.round.Delivery;
import dev.sitewalk.server.round.FollowUp;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.text.Message;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the command line has follow a crawl: files, the summary, a command and search engines.
 *
 * @param alerts null for a single crawl, which prints its summary; a scheduled one logs a line
 *     instead
 */
record Steps(
    Context context,
    ResultFiles files,
    boolean withStrategies,
    boolean json,
    @Nullable AfterCommand after,
    List<SearchEngine> engines,
    HttpOptions http,
    @Nullable FollowUp alerts,
    Runnable beforePrinting,
    @Nullable Destination destination)
    implements FollowUp {
  Steps printingAfter(Runnable clearLine) {
    return new Steps(
        context, files, withStrategies, json, after, engines, http, alerts, clearLine, destination);
  }

  @Override
  public boolean withResult(Crawl crawl, @Nullable Publication publication, Delivery delivery) {
    beforePrinting.run();
    Terminal terminal = context.terminal();
    ResultFiles.Kind kind =
        (report, out) ->
            report.writeCrawl(
                withStrategies ? crawl.compare(List.of(Strategy.values())) : null, out);
    boolean whole = true;
    for (Supplier<Path> step : files.steps(crawl.result(), kind)) {
      whole &= attempt(() -> wrote(step.get()));
    }
    if (publication != null && (alerts == null || json)) {
      CrawlSummary summary =
          new CrawlSummary(
              crawl.result(),
              publication,
              destination,
              delivery,
              Duration.between(crawl.began(), context.clock().instant()));
      if (alerts == null) {
        summary.print(terminal, !files.isEmpty());
      }
      if (json) {
        terminal.json(summary.toJson());
      }
    }
    if (alerts == null && delivery.failure() != null) {
      terminal.say("");
      terminal.say(Message.of("sitewalk: ", delivery.failure(), " The next run tries again."));
    }
    List<Finding> blockers = crawl.findingsToFailOn();
    if (!blockers.isEmpty()) {
      FindingLines.ofBlockers(blockers).forEach(terminal::say);
    }
    return whole;
  }

  @Override
  public boolean mayUpload() {
    return after != null;
  }

  @Override
  public boolean afterPublishing(Crawler crawler, Publication publication, Summary summary)
      throws InterruptedException {
    boolean ran =
        after == null || after.runIfDue(crawler.notes(), publication, summary, context.terminal());
    boolean sent = engines.isEmpty() || attempt(() -> submit(crawler));
    return ran && sent;
  }

  @Override
  public void alert(String site, String outcome, String message) throws InterruptedException {
    if (alerts != null) {
      alerts.alert(site, outcome, message);
    }
  }

  private boolean wrote(Path file) {
    if (alerts == null) {
      context.terminal().say("Wrote " + file + ".");
    }
    return true;
  }

  private boolean submit(Crawler crawler) {
    try (StoredSite site = crawler.storedSite()) {
      List<SearchEngine> due =
          engines.stream()
              .filter(engine -> alerts == null || !site.pending(engine.name()).isEmpty())
              .toList();
      return SubmitCommand.send(site, due, http, context.terminal()) == Exit.DONE;
    }
  }

  /** A step whose failure is told, but undoes no sitemap and stops no later step. */
  private boolean attempt(BooleanSupplier step) {
    try {
      return step.getAsBoolean();
    } catch (CrawlException | OutOfMemoryError e) {
      context.terminal().say("sitewalk: " + Sitewalk.describe(e));
      return false;
    }
  }
}
