package dev.sitewalk.cli;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.cli.flags.EngineFlags;
import dev.sitewalk.cli.flags.HttpFlags;
import dev.sitewalk.cli.flags.SiteArgument;
import dev.sitewalk.cli.flags.StateFlag;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.StoredCrawls;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.submit.Engine;
import dev.sitewalk.internal.submit.IndexNow;
import dev.sitewalk.internal.submit.Submission;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.HttpOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sitewalk submit}. */
@Command(
    name = "submit",
    mixinStandardHelpOptions = true,
    header = {
      "Tell search engines which URLs were added, changed or removed.",
      "",
      "Examples:",
      "  sitewalk submit example.com --dry-run",
      "  sitewalk submit example.com --indexnow-key 3f9c1e7a5b2d4c68",
      ""
    })
final class SubmitCommand implements Action {
  @Mixin SiteArgument site;
  @Mixin EngineFlags engineFlags;

  @Option(names = "--dry-run", description = "Print what would be sent, and make no request.")
  boolean dryRun;

  @Mixin StateFlag state;
  @Mixin HttpFlags httpFlags;

  @Override
  public Task prepare(Context context) {
    PageUrl url = site.url();
    List<Engine> engines =
        dryRun && engineFlags.isEmpty() ? List.of() : engineFlags.engines(context.environment());
    HttpOptions http = httpFlags.toOptions(context.environment());
    Terminal terminal = context.terminal();
    return () -> {
      Path file = StoredCrawls.fileFor(state.folder(), url);
      try (CrawlStore store =
          dryRun ? CrawlStore.read(file) : CrawlStore.open(file, false, terminal::say)) {
        Submission submission = new Submission(requireNonNull(Listing.load(store)));
        if (!dryRun) {
          return send(submission, engines, http, terminal);
        }
        (engines.isEmpty() ? Stream.of(IndexNow.NAME) : engines.stream().map(Engine::name))
            .forEach(name -> preview(submission, name, terminal));
        return Exit.DONE;
      }
    };
  }

  static int send(
      Submission submission, List<Engine> engines, HttpOptions http, Terminal terminal) {
    int code = Exit.DONE;
    for (Engine engine : engines) {
      Submission.Result result = submission.send(engine, http);
      String sent =
          result.sent() + result.pending() == 0
              ? "nothing new to send"
              : "sent " + Words.count(result.sent(), "URL");
      String held =
          result.pending() == 0
              ? "."
              : "; "
                  + Words.number(result.pending())
                  + " still pending"
                  + (result.problem() == null ? ", held back by today's quota." : ".");
      terminal.say(
          engine.name()
              + ": "
              + sent
              + held
              + (result.problem() == null ? "" : " " + result.problem()));
      code =
          Exit.worse(
              code,
              result.problem() != null
                  ? Exit.FAILED
                  : result.pending() > 0 ? Exit.INCOMPLETE : Exit.DONE);
    }
    return code;
  }

  private static void preview(Submission submission, String engine, Terminal terminal) {
    AtomicInteger count = new AtomicInteger();
    submission.forEachPending(
        engine,
        (url, listed) -> {
          count.incrementAndGet();
          terminal.print(listed ? url : url + " (removed)");
        });
    terminal.say(
        engine + " would be sent " + Words.count(count.get(), "URL") + ". Nothing was sent.");
  }
}
