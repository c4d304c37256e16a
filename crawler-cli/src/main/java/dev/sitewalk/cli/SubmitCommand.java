package dev.sitewalk.cli;

import dev.sitewalk.StoredSite;
import dev.sitewalk.cli.flags.EngineFlags;
import dev.sitewalk.cli.flags.HttpFlags;
import dev.sitewalk.cli.flags.SiteArgument;
import dev.sitewalk.cli.flags.StateFlag;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.SearchEngine;
import dev.sitewalk.result.PendingUrl;
import dev.sitewalk.result.Submission;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.util.List;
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
    String url = site.url();
    List<SearchEngine> engines =
        dryRun && engineFlags.isEmpty() ? List.of() : engineFlags.engines(context.environment());
    HttpOptions http = httpFlags.toOptions(context.environment());
    Terminal terminal = context.terminal();
    return () -> {
      try (StoredSite stored = StoredSite.open(state.folder(), url)) {
        if (!dryRun) {
          return send(stored, engines, http, terminal);
        }
        (engines.isEmpty()
                ? Stream.of(SearchEngine.IndexNow.NAME)
                : engines.stream().map(SearchEngine::name))
            .forEach(name -> preview(stored.pending(name), name, terminal));
        return Exit.DONE;
      }
    };
  }

  static int send(
      StoredSite site, List<SearchEngine> engines, HttpOptions http, Terminal terminal) {
    int code = Exit.DONE;
    for (SearchEngine engine : engines) {
      Submission result = site.submit(engine, http);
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
          Message.of(
              engine.name(),
              ": ",
              sent,
              held,
              result.problem() == null ? "" : Message.of(" ", result.problem())));
      code =
          Exit.worse(
              code,
              result.problem() != null
                  ? Exit.FAILED
                  : result.pending() > 0 ? Exit.INCOMPLETE : Exit.DONE);
    }
    return code;
  }

  private static void preview(List<PendingUrl> pending, String engine, Terminal terminal) {
    pending.forEach(
        each -> terminal.print(each.removed() ? each.url() + " (removed)" : each.url()));
    terminal.say(
        engine + " would be sent " + Words.count(pending.size(), "URL") + ". Nothing was sent.");
  }
}
