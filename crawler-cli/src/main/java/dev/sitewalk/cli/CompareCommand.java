package dev.sitewalk.cli;

import dev.sitewalk.cli.flags.CrawlFlags;
import dev.sitewalk.cli.output.ComparisonText;
import dev.sitewalk.cli.output.ProgressLine;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.cli.report.Report;
import dev.sitewalk.internal.crawl.ComparisonCrawl;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sitewalk compare}. */
@Command(
    name = "compare",
    mixinStandardHelpOptions = true,
    header = {
      "Show what each crawl strategy reaches on the same budget.",
      "",
      "Examples:",
      "  sitewalk compare example.com --max-pages 500",
      "  sitewalk compare example.com --strategies bfs,dfs --report compare.html",
      ""
    })
final class CompareCommand implements Action {
  @Option(
      names = {"--strategies", "--strategy"},
      paramLabel = "NAME",
      split = ",",
      description = "Two or more of ${COMPLETION-CANDIDATES}. Default: all.")
  List<Strategy> strategies = new ArrayList<>();

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write a self-contained HTML report.")
  @Nullable Path reportFile;

  @Option(names = "--json", description = "Print the comparison as JSON instead of a table.")
  boolean json;

  @Mixin CrawlFlags crawlFlags;

  /**
   * Accepted so that one set of options serves every command; a comparison neither reads nor writes
   * it.
   */
  @Option(names = "--state", paramLabel = "DIR", hidden = true)
  @Nullable Path state;

  @Override
  public Task prepare(Context context) {
    CrawlOptions options =
        crawlFlags.toBuilder(context.environment()).clock(context.clock()).build();
    List<Strategy> chosen =
        strategies.isEmpty() ? List.of(Strategy.values()) : strategies.stream().distinct().toList();
    if (chosen.size() < 2) {
      throw new IllegalArgumentException(
          "--strategies needs two or more to compare, such as bfs,dfs.");
    }
    Report report = reportFile == null ? null : new Report(reportFile, context.clock());
    Terminal terminal = context.terminal();
    return () -> {
      AtomicInteger failed = new AtomicInteger();
      try (ProgressLine progress = new ProgressLine(terminal)) {
        ComparisonCrawl.run(
            options,
            chosen,
            progress,
            comparison -> {
              progress.close();
              if (json) {
                terminal.json(new ComparisonText(comparison).toJson());
              } else {
                new ComparisonText(comparison).lines().forEach(terminal::print);
              }
              if (report != null) {
                terminal.say("Wrote " + report.ofComparison(comparison) + ".");
              }
              failed.set(comparison.listing().summarise().failed());
            });
      }
      if (failed.get() > 0) {
        terminal.say(
            Words.count(failed.get(), "page")
                + " could not be fetched, so what lies behind is missing from the comparison.");
      }
      return failed.get() > 0 ? Exit.INCOMPLETE : Exit.DONE;
    };
  }
}
