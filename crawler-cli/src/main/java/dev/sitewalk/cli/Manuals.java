package dev.sitewalk.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.codegen.docgen.manpage.ManPageGenerator;

/**
 * Run by the build, and left out of the jar: writes the shell completion, and the man pages'
 * source.
 */
public final class Manuals {
  private Manuals() {}

  /** Takes the completion script's file, then the man pages' folder. */
  public static void main(String[] args) throws IOException {
    CommandLine commands = Commands.all();
    // crawl is the default command, so its options complete and are described at the top level too.
    CommandSpec root = commands.getCommandSpec();
    Commands.parser(Commands.DEFAULT).getCommandSpec().options().stream()
        .filter(option -> root.findOption(option.longestName()) == null)
        .forEach(root::addOption);

    Path completion = Path.of(args[0]);
    Files.createDirectories(requireNonNull(completion.getParent()));
    Files.writeString(completion, AutoComplete.bash("sitewalk", commands));

    moveExamples(root.usageMessage(), "crawl a site and write its sitemap");
    commands.getSubcommands().values().stream()
        .map(command -> command.getCommandSpec().usageMessage())
        .forEach(usage -> moveExamples(usage, usage.header()[0]));
    if (ManPageGenerator.generateManPage(new File(args[1]), null, new boolean[0], false, root)
        != 0) {
      throw new IOException("The man pages could not be written to " + args[1]);
    }
  }

  /**
   * --help opens with its examples. A man page opens with one line, and has them in a section
   * further down.
   */
  private static void moveExamples(UsageMessageSpec usage, String purpose) {
    Stream<String> examples = Stream.of(usage.header()).filter(line -> line.startsWith("  "));
    usage
        .footerHeading("Examples")
        .footer(
            Stream.of(Stream.of("----"), examples.map(String::strip), Stream.of("----"))
                .flatMap(lines -> lines)
                .collect(joining("%n")));
    usage
        .header(purpose)
        .description(
            purpose.substring(0, 1).toUpperCase(Locale.ROOT)
                + purpose.substring(1).replaceFirst("\\.?$", "."));
  }
}
