package dev.sitewalk.cli;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.options.HttpOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** The commands by name, and the help that introduces them. */
@Command(
    name = "sitewalk",
    mixinStandardHelpOptions = true,
    customSynopsis = {"sitewalk [crawl] URL|FOLDER [OPTIONS]", "       sitewalk COMMAND [--help]"},
    header = {
      "Examples:",
      "  sitewalk https://example.com                  write ./sitemap.xml",
      "  sitewalk example.com -o public --pages pages.csv",
      "  sitewalk localhost:8080 --public-url https://example.com",
      "  sitewalk ./dist --public-url https://example.com -o dist",
      "  sitewalk compare example.com --max-pages 500  what BFS and DFS each reach",
      "  sitewalk watch example.com --every 6h         recrawl on a schedule",
      "  sitewalk serve                                all of it in the browser",
      "  sitewalk why example.com/missing-page",
      ""
    },
    description = "%nWalks a site breadth-first or depth-first and writes its sitemap.",
    commandListHeading = "%nCommands:%n",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Done.",
      "1:Failed; the old sitemap is untouched.",
      "2:Bad usage.",
      "3:Written, but some pages could not be fetched, or a report, --publish, --after or --submit failed.",
      "4:Written, but there are findings of a kind that --fail-on names."
    })
public final class Commands {
  static final String DEFAULT = "crawl";
  static final String CONFIG = "--config";
  static final List<String> NAMES =
      List.of(DEFAULT, "compare", "watch", "serve", "why", "validate", "submit");

  private Commands() {}

  /** Returns a parser for one command alone, since building them all would slow every start. */
  static CommandLine parser(String name) {
    Action action =
        switch (name) {
          case "compare" -> new CompareCommand();
          case "why" -> new WhyCommand();
          case "validate" -> new ValidateCommand();
          case "watch" -> new WatchCommand();
          case "serve" -> new ServeCommand();
          case "submit" -> new SubmitCommand();
          default -> new CrawlCommand();
        };
    CommandLine parser = new CommandLine(action);
    parser
        .getCommandSpec()
        .addOption(
            OptionSpec.builder(CONFIG)
                .paramLabel("FILE")
                .type(Path.class)
                .description("Read options, sites and rules from a TOML file.")
                .build());
    return configure(parser);
  }

  /** Returns the keys that a config file may have: the long options of every command. */
  static Set<String> configKeys() {
    return NAMES.stream()
        .flatMap(name -> parser(name).getCommandSpec().options().stream())
        .map(OptionSpec::longestName)
        .filter(name -> !List.of("--help", "--version", CONFIG).contains(name))
        .map(name -> name.substring(2))
        .collect(Collectors.toSet());
  }

  /** Returns the whole tree of commands, for help. */
  static CommandLine all() {
    CommandLine root = new CommandLine(new Commands());
    NAMES.forEach(name -> root.addSubcommand(name, parser(name)));
    Help crawl =
        new Help(
            requireNonNull(root.getSubcommands().get(DEFAULT)).getCommandSpec(),
            root.getColorScheme());
    root.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, help -> "");
    root.getHelpSectionMap()
        .put(
            UsageMessageSpec.SECTION_KEY_EXIT_CODE_LIST_HEADING,
            help ->
                System.lineSeparator()
                    + "Options of crawl:"
                    + System.lineSeparator()
                    + crawl.optionList()
                    + help.exitCodeListHeading());
    return configure(root);
  }

  private static CommandLine configure(CommandLine parser) {
    parser
        .getCommandSpec()
        .version("sitewalk " + HttpOptions.VERSION)
        .usageMessage()
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .longOptionsMaxWidth(26)
        .width(100);
    return parser
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setColorScheme(Help.defaultColorScheme(Help.Ansi.OFF));
  }
}
