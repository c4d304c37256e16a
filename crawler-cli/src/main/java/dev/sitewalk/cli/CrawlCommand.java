package dev.sitewalk.cli;

import dev.sitewalk.cli.output.ProgressLine;
import dev.sitewalk.options.Address;
import dev.sitewalk.server.round.Job;
import dev.sitewalk.server.round.Round;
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
    Job plain = job.toJob(context, null);
    return () -> {
      try (ProgressLine progress = new ProgressLine(context.terminal(), context.timer())) {
        Job shown =
            new Job(
                plain.options(),
                plain.sitemap(),
                ((Steps) plain.followUp()).printingAfter(progress::close));
        Round round = Round.publish(shown, shown.crawler().withListener(progress).run());
        return round.finish(shown)
            ? Exit.DONE
            : round.blockers() > 0 ? Exit.FINDINGS : Exit.INCOMPLETE;
      }
    };
  }
}
