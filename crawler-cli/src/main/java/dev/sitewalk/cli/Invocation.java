package dev.sitewalk.cli;

import dev.sitewalk.cli.config.ConfigFile;
import dev.sitewalk.cli.config.SiteConfig;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.options.Address;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.sitemap.Format;
import dev.sitewalk.sitemap.SitemapOptions;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * One command line, joined with its config file if it names one, and turned into a task for each
 * site.
 */
final class Invocation {
  private static final List<String> OUTPUTS =
      List.of("--out", "--pages", "--problems", "--links", "--report");

  private final String command;
  private final List<String> args;
  private final ParseResult typed;

  Invocation(String command, List<String> args) {
    this.command = command;
    this.args = args;
    this.typed = parse(args);
  }

  ParseResult typed() {
    return typed;
  }

  int run(Context context) throws InterruptedException {
    if (!typed.hasMatchedOption(Commands.CONFIG)) {
      return action(typed).prepare(context).run();
    }
    ConfigFile config =
        new ConfigFile(typed.matchedOption(Commands.CONFIG).getValue(), Commands.configKeys());
    List<SiteConfig> sites = config.sitesFor(typed.matchedPositionalValue(0, null));
    Set<Path> outputs = new HashSet<>();
    if (!(action(typed) instanceof Scheduling)) {
      return Tasks.inTurn(
          sites.stream()
              .map(
                  site ->
                      with(
                          site,
                          context,
                          outputs,
                          action -> action.prepare(context.withRules(site.rules()))))
              .toList(),
          context.terminal());
    }
    List<Site> scheduled =
        sites.stream()
            .flatMap(
                site ->
                    with(
                        site,
                        context,
                        outputs,
                        action -> ((Scheduling) action).toSite(context.withRules(site.rules())))
                        .stream())
            .toList();
    return with(
            config.top().withoutLogin(),
            context,
            new HashSet<>(),
            action -> ((Scheduling) action).prepare(context, scheduled))
        .run();
  }

  /**
   * Parses a site's settings with the command line, and names the file's line if a step finds
   * fault.
   */
  private <T> T with(
      SiteConfig site, Context context, Set<Path> outputs, Function<Action, T> step) {
    List<String> joined = join(site);
    try {
      ParseResult parsed = parse(joined);
      Optional<Address> target =
          typed.matchedPositionals().isEmpty() ? Optional.empty() : action(parsed).loginTarget();
      if (target.isPresent() && site.keepsLoginFrom(target.get(), typed)) {
        context
            .terminal()
            .say(
                "The config file's login is for another site, so "
                    + target.get().origin()
                    + " is requested without a login.");
        parsed = parse(join(site.withoutLogin()));
      }
      claimOutputs(parsed, outputs);
      return step.apply(action(parsed));
    } catch (ParameterException e) {
      throw site.locate(
          new UsageException(
              e.getArgSpec() instanceof OptionSpec option ? option.longestName() : "",
              UsageErrors.describe(e, joined)),
          typed);
    } catch (InvalidSettingException e) {
      throw site.locate(new UsageException(e), typed);
    } catch (UsageException e) {
      throw site.locate(e, typed);
    }
  }

  private List<String> join(SiteConfig site) {
    return Stream.concat(site.argumentsFor(typed).stream(), args.stream()).toList();
  }

  private static void claimOutputs(ParseResult site, Set<Path> taken) {
    for (String name : OUTPUTS) {
      OptionSpec option = site.commandSpec().findOption(name);
      Path path = option == null ? null : option.getValue();
      Path file =
          path != null && name.equals("--out") ? SitemapOptions.at(path).file(Format.TXT) : path;
      if (file != null && !taken.add(file.toAbsolutePath().normalize())) {
        throw new UsageException(
            "Two sites would write to the same place; give each [[site]] its own "
                + name.substring(2)
                + ".");
      }
    }
  }

  private ParseResult parse(List<String> arguments) {
    return Commands.parser(command).parseArgs(arguments.toArray(String[]::new));
  }

  private static Action action(ParseResult parsed) {
    return (Action) parsed.commandSpec().userObject();
  }
}
