package dev.sitewalk.cli;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.options.HttpOptions;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.UsageMessageSpec;

/** The commands by name, and the help that introduces them. */
@Command(
    name = "sitewalk",
    mixinStandardHelpOptions = true,
    customSynopsis = {"sitewalk [crawl] URL [OPTIONS]", "       sitewalk COMMAND [--help]"},
    header = {
      "Examples:",
      "  sitewalk https://example.com                  write ./sitemap.xml",
      "  sitewalk example.com -o public --pages pages.csv",
      "  sitewalk localhost:8080 --public-url https://example.com",
      ""
    },
    description = "%nWalks a site breadth-first or depth-first and writes its sitemap.",
    commandListHeading = "%nCommands:%n",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Done.",
      "1:Failed; the old sitemap is untouched.",
      "2:Bad usage.",
      "3:Published, but some pages could not be fetched."
    })
public final class Commands {
  static final String DEFAULT = "crawl";
  static final List<String> NAMES = List.of(DEFAULT);

  private Commands() {}

  /** Returns a parser for one command alone, since building them all would slow every start. */
  static CommandLine parser(String name) {
    Action action =
        switch (name) {
          default -> new CrawlCommand();
        };
    return configure(new CommandLine(action));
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
