package dev.sitewalk.cli;

import dev.sitewalk.cli.output.ProgressLine;
import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.options.Address;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.server.round.Alert;
import dev.sitewalk.server.round.Job;
import dev.sitewalk.server.round.Round;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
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
    Job plain = job.toJob(context, null, false);
    return () -> {
      try (ProgressLine progress = new ProgressLine(context.terminal(), context.timer())) {
        Job shown = plain.withFollowUp(((Steps) plain.followUp()).printingAfter(progress::close));
        Round round =
            Round.publish(shown, shown.crawler().withListener(progress).run()).finish(shown);
        Message listed = Message.of(Words.count(round.summary().listed(), "URL"), " listed.");
        post(round.trouble().orElse(new Alert(Alert.Outcome.RECOVERED, listed)), plain, context);
        return round.whole() ? Exit.DONE : round.blockers() > 0 ? Exit.FINDINGS : Exit.INCOMPLETE;
      } catch (CrawlException e) {
        post(new Alert(Alert.Outcome.of(e), e.message()), plain, context);
        throw e;
      }
    };
  }

  private static void post(Alert alert, Job job, Context context) {
    alert.post(
        job, OptionNames::of, e -> context.terminal().say("sitewalk: " + Sitewalk.describe(e)));
  }
}
