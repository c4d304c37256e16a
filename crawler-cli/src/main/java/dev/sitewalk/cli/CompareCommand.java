package dev.sitewalk.cli;

import dev.sitewalk.Crawl;
import dev.sitewalk.Crawler;
import dev.sitewalk.cli.flags.AuditFlags;
import dev.sitewalk.cli.flags.CrawlFlags;
import dev.sitewalk.cli.flags.StateFlag;
import dev.sitewalk.cli.output.ComparisonText;
import dev.sitewalk.cli.output.ProgressLine;
import dev.sitewalk.cli.output.ResultFiles;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.compare.Comparison;
import dev.sitewalk.options.Address;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.report.ComparisonJson;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

  @Mixin AuditFlags auditFlags;

  @Option(names = "--json", description = "Print the comparison as JSON instead of a table.")
  boolean json;

  @Mixin CrawlFlags crawlFlags;

  @Mixin StateFlag state;

  @Override
  public Optional<Address> loginTarget() {
    return crawlFlags.address();
  }

  @Override
  public Task prepare(Context context) {
    CrawlOptions.Builder options =
        crawlFlags.toBuilder(context.environment())
            .clock(context.clock())
            .timer(context.timer())
            .state(state.folder());
    auditFlags.applyTo(options);
    List<Strategy> chosen =
        strategies.isEmpty() ? List.of(Strategy.values()) : strategies.stream().distinct().toList();
    if (chosen.size() < 2) {
      throw new UsageException(
          "--strategies", "--strategies needs two or more to compare, such as bfs,dfs.");
    }
    ResultFiles files = auditFlags.toFiles(context.clock());
    Terminal terminal = context.terminal();
    Crawler crawler = Crawler.of(options.build());
    crawler.check();
    return () -> {
      try (ProgressLine progress = new ProgressLine(terminal, context.timer());
          Crawl crawl = crawler.withListener(progress).runEach(chosen)) {
        crawl.check();
        progress.close();
        Comparison comparison = crawl.compare(chosen);
        ComparisonText text = new ComparisonText(crawl.result().site(), comparison);
        if (json) {
          terminal.json(ComparisonJson.of(crawl.result().site(), comparison));
        } else {
          text.lines().forEach(terminal::print);
        }
        files
            .steps(crawl.result(), (report, out) -> report.writeComparison(comparison, out))
            .forEach(step -> terminal.say("Wrote " + step.get() + "."));
        int failed = crawl.summary().failed();
        if (failed > 0) {
          terminal.say(
              Words.count(failed, "page")
                  + " could not be fetched, so what lies behind is missing from the comparison.");
        }
        return failed > 0 ? Exit.INCOMPLETE : Exit.DONE;
      }
    };
  }
}
