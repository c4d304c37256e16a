package dev.sitewalk.cli;

import dev.sitewalk.options.Address;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sitewalk crawl}. */
@Command(
    name = "crawl",
    mixinStandardHelpOptions = true,
    header = {
      "Crawl a site and write its sitemap (the default command).",
      "",
      "Examples:",
      "  sitewalk https://example.com",
      "  sitewalk example.com/docs/ -o public/docs --exclude '/*?print='",
      "  sitewalk example.com --strategy dfs --max-pages 500 -o trial --pages pages.csv",
      ""
    })
final class CrawlCommand implements Action {
  @Mixin CrawlJob job;

  @Override
  public Optional<Address> loginTarget() {
    return job.crawlFlags.address();
  }

  @Override
  public Task prepare(Context context) {
    return job.prepare(context)::run;
  }
}
