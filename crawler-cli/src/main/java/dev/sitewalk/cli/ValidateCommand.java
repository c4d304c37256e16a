package dev.sitewalk.cli;

import dev.sitewalk.SitemapValidator;
import dev.sitewalk.cli.flags.HttpFlags;
import dev.sitewalk.cli.output.ProgressLine;
import dev.sitewalk.cli.output.RepeatedFaults;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.options.Address;
import dev.sitewalk.result.Validation;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sitewalk validate}. */
@Command(
    name = "validate",
    mixinStandardHelpOptions = true,
    header = {
      "Check anyone's sitemap or sitemap index.",
      "",
      "Examples:",
      "  sitewalk validate public/sitemap.xml",
      "  sitewalk validate https://example.com/sitemap.xml --live",
      ""
    })
final class ValidateCommand implements Action {
  private static final int MAX_IN_JSON = 100_000;

  @Parameters(
      arity = "1",
      paramLabel = "FILE|URL",
      description = "The sitemap: XML, text or a feed, plain or gzipped.")
  String sitemap;

  @Option(
      names = "--live",
      description = "Also fetch every entry, and report those that should not be listed.")
  boolean live;

  @Option(
      names = "--sitemap-url",
      paramLabel = "URL",
      description = "Where the file will be served, to check what it may cover.")
  @Nullable String sitemapUrl;

  @Option(
      names = "--ignore-robots",
      description = "With --live, fetch entries that robots.txt bars to sitewalk.")
  boolean ignoreRobots;

  @Option(names = "--json", description = "Print the faults as JSON.")
  boolean json;

  @Mixin HttpFlags httpFlags;

  /** A fault as it is printed. */
  record Fault(String file, int line, String message, boolean warning) {
    @Override
    public String toString() {
      return file + ":" + line + ": " + (warning ? "warning: " : "") + message;
    }
  }

  @Override
  public Optional<Address> loginTarget() {
    return validator().site();
  }

  @Override
  public Task prepare(Context context) {
    Terminal terminal = context.terminal();
    SitemapValidator validator =
        validator()
            .http(httpFlags.toOptions(context.environment()))
            .live(live)
            .ignoreRobots(ignoreRobots)
            .clock(context.clock());
    return () -> {
      List<Fault> kept = new ArrayList<>();
      RepeatedFaults repeats = new RepeatedFaults();
      Validation outcome;
      try (ProgressLine progress = new ProgressLine(terminal, context.timer())) {
        outcome =
            validator
                .listener(progress)
                .run(
                    found -> {
                      progress.close();
                      Fault fault =
                          new Fault(
                              found.file(),
                              found.line(),
                              OptionNames.format(found.message()),
                              found.warning());
                      if (json && kept.size() < MAX_IN_JSON) {
                        kept.add(fault);
                      } else if (!json && repeats.admit(fault.message())) {
                        terminal.print(fault.toString());
                      }
                    });
      }
      repeats.rest().forEach(terminal::print);
      return report(outcome, kept, terminal);
    };
  }

  private SitemapValidator validator() {
    SitemapValidator validator = SitemapValidator.of(sitemap);
    return sitemapUrl == null ? validator : validator.sitemapUrl(sitemapUrl);
  }

  private int report(Validation outcome, List<Fault> kept, Terminal terminal) {
    if (json) {
      terminal.json(
          new TreeMap<>(
              Map.of(
                  "valid",
                  outcome.valid(),
                  "files",
                  outcome.files(),
                  "urls",
                  outcome.urls(),
                  "faultCount",
                  outcome.faults(),
                  "faults",
                  kept.stream().filter(fault -> !fault.warning()).toList(),
                  "warnings",
                  kept.stream().filter(Fault::warning).toList())));
    }
    terminal.say(
        (outcome.valid() ? "Valid" : Words.count(outcome.faults(), "fault"))
            + (outcome.warnings() == 0 ? "" : ", " + Words.count(outcome.warnings(), "warning"))
            + ": "
            + Words.count(outcome.urls(), "URL")
            + " in "
            + Words.count(outcome.files(), "file")
            + ".");
    return outcome.valid() ? Exit.DONE : Exit.FAILED;
  }
}
