package dev.sitewalk.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.cli.flags.HttpFlags;
import dev.sitewalk.cli.flags.SitemapFlags;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.seed.SitemapSource;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.TypedUrl;
import dev.sitewalk.internal.validate.Fault;
import dev.sitewalk.internal.validate.Validator;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.HttpOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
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

  private final List<Fault> kept = new ArrayList<>();
  private long faults;
  private long warnings;

  @Override
  public Task prepare(Context context) {
    SitemapSource source = SitemapSource.of(sitemap);
    HttpOptions http = httpFlags.toOptions(context.environment());
    PageUrl servedAt =
        sitemapUrl == null ? null : TypedUrl.parse(SitemapFlags.folderOf(sitemapUrl)).url();
    // Credentials go only to a host that the user typed, never to one that a file names.
    String typedSite = source instanceof SitemapSource.Remote ? sitemap : sitemapUrl;
    if (typedSite == null && live && !http.headers().isEmpty()) {
      throw new IllegalArgumentException(
          "With a file, --user and --header need --sitemap-url, to say which site may see them.");
    }
    Terminal terminal = context.terminal();
    Function<PageUrl, Pipeline> pipelines =
        site ->
            new Pipeline(
                CrawlOptions.from(requireNonNullElse(typedSite, site.toString()))
                    .http(http)
                    .ignoreRobots(ignoreRobots)
                    .clock(context.clock())
                    .build(),
                terminal::say);
    return () ->
        report(
            new Validator(pipelines, context.clock(), fault -> take(fault, terminal))
                .validate(source, servedAt, live ? http.concurrency() : 0),
            terminal);
  }

  private void take(Fault fault, Terminal terminal) {
    faults += fault.warning() ? 0 : 1;
    warnings += fault.warning() ? 1 : 0;
    if (!json) {
      terminal.print(fault.toString());
    } else if (kept.size() < MAX_IN_JSON) {
      kept.add(fault);
    }
  }

  private int report(Validator.Totals totals, Terminal terminal) {
    if (json) {
      terminal.json(
          new TreeMap<>(
              Map.of(
                  "valid",
                  faults == 0,
                  "files",
                  totals.files(),
                  "urls",
                  totals.urls(),
                  "faultCount",
                  faults,
                  "faults",
                  kept.stream().filter(fault -> !fault.warning()).toList(),
                  "warnings",
                  kept.stream().filter(Fault::warning).toList())));
    }
    terminal.say(
        (faults == 0 ? "Valid" : Words.count(faults, "fault"))
            + (warnings == 0 ? "" : ", " + Words.count(warnings, "warning"))
            + ": "
            + Words.count(totals.urls(), "URL")
            + " in "
            + Words.count(totals.files(), "file")
            + ".");
    return faults == 0 ? Exit.DONE : Exit.FAILED;
  }
}
