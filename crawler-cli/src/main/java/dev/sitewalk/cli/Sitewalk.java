package dev.sitewalk.cli;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.InvalidSettingException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Picks the command, runs it, and turns whatever goes wrong into a sentence and an exit code. */
final class Sitewalk {
  private static final Set<String> HELP = Set.of("-h", "--help", "help");

  private final Context context;
  private final Terminal terminal;

  Sitewalk(Context context) {
    this.context = context;
    this.terminal = context.terminal();
  }

  int run(String... args) {
    try {
      return dispatch(List.of(args));
    } catch (ParameterException e) {
      return fail(Exit.USAGE, UsageErrors.describe(e, List.of(args)));
    } catch (InvalidSettingException e) {
      return fail(Exit.USAGE, OptionNames.format(e.message()));
    } catch (UsageException e) {
      return fail(Exit.USAGE, String.valueOf(e.getMessage()));
    } catch (InterruptedException | CancellationException e) {
      return fail(Exit.INTERRUPTED, "Stopped. The same command carries on from here.");
    } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
      if (context.environment().containsKey("SITEWALK_DEBUG")) {
        e.printStackTrace(terminal.err());
      }
      return fail(Exit.FAILED, describe(e));
    }
  }

  /** Puts a failure into a sentence. */
  static String describe(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return "Out of memory. Allow more, as in SITEWALK_OPTS=-Xmx2g; the same command carries on from here.";
    }
    return failure instanceof CrawlException known
        ? OptionNames.format(known.message())
        : "Unexpected failure: " + failure + ". Set SITEWALK_DEBUG=1 for the details to report.";
  }

  private int dispatch(List<String> args) throws InterruptedException {
    if (args.isEmpty()) {
      Commands.all().usage(terminal.err());
      return Exit.USAGE;
    }
    if (args.stream().anyMatch(argument -> argument.indexOf('\uFFFD') >= 0)) {
      return fail(
          Exit.USAGE,
          "An argument has characters that this system's locale cannot read. Set LC_ALL=C.UTF-8, or write them as in a URL: %C3%BC for ü.");
    }
    if (HELP.contains(args.get(0))) {
      CommandLine all = Commands.all();
      all.getSubcommands().getOrDefault(args.get(args.size() - 1), all).usage(terminal.out());
      return Exit.DONE;
    }
    boolean named = Commands.NAMES.contains(args.get(0));
    String name = named ? args.get(0) : Commands.DEFAULT;
    Invocation invocation = new Invocation(name, args.subList(named ? 1 : 0, args.size()));
    ParseResult parsed = invocation.typed();
    if (parsed.isUsageHelpRequested()) {
      requireNonNull(Commands.all().getSubcommands().get(name)).usage(terminal.out());
      return Exit.DONE;
    }
    if (parsed.isVersionHelpRequested()) {
      parsed.commandSpec().commandLine().printVersionHelp(terminal.out());
      return Exit.DONE;
    }
    return invocation.run(context);
  }

  private int fail(int code, String message) {
    terminal.say("sitewalk: " + message);
    return code;
  }
}
