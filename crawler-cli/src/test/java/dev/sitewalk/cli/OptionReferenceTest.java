package dev.sitewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.text.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Keeps docs/options.md in step with --help. Run with -Ddocs.update to rewrite it. */
class OptionReferenceTest {
  private static final Path REFERENCE = Path.of("../docs/options.md");

  @Test
  void theReferenceSaysWhatHelpSays() throws IOException {
    StringBuilder expected =
        new StringBuilder(
            """
        # Options

        This page is generated from `--help`. Those marked … may be repeated. Every long option is also a
        key of the [config file](scheduling.md#the-config-file). Durations are written like `500ms`, `90s`, `1h30m` or `2d`.
        """);
    Set<String> described = new HashSet<>();
    Map<String, List<String>> earlier = new LinkedHashMap<>();
    for (String name : Commands.NAMES) {
      CommandSpec command = Commands.parser(name).getCommandSpec();
      expected
          .append("\n## sitewalk ")
          .append(name)
          .append(" ")
          .append(argumentOf(name, command))
          .append("\n\n")
          .append(command.usageMessage().header()[0])
          .append("\n");
      Map<Boolean, List<OptionSpec>> isNew =
          command.options().stream()
              .filter(option -> !option.hidden() && !option.usageHelp() && !option.versionHelp())
              .collect(Collectors.partitioningBy(option -> described.add(row(option))));
      if (!isNew.get(true).isEmpty()) {
        expected.append(
            isNew.get(true).stream()
                .map(OptionReferenceTest::row)
                .collect(joining("", "\n| Option | Meaning |\n|---|---|\n", "")));
      }
      expected.append(sharedOptions(namesOf(isNew.get(false).stream()), command, earlier));
      earlier.put(
          name, namesOf(Stream.concat(isNew.get(true).stream(), isNew.get(false).stream())));
    }
    if (Boolean.getBoolean("docs.update")) {
      Files.writeString(REFERENCE, expected);
    }
    assertThat(REFERENCE)
        .as("run the tests with -Ddocs.update")
        .content(UTF_8)
        .isEqualTo(expected.toString());
  }

  @Test
  void theDocsNameNoOptionThatDoesNotExist() throws IOException {
    Set<String> known = new HashSet<>(Commands.configKeys());
    known.addAll(List.of("config", "help", "version"));
    try (Stream<Path> docs = Files.list(REFERENCE.getParent())) {
      for (Path page :
          Stream.concat(docs, Stream.of(Path.of("../README.md")))
              .filter(
                  file ->
                      file.toString().endsWith(".md")
                          && !file.toString().matches(".*(performance|install|library)\\.md"))
              .toList()) {
        String text = Files.readString(page).replaceAll("enable --now|(?m)^curl .*", "");
        assertThat(
                Pattern.compile("(?<=[`\\s])--([a-z][a-z-]+)")
                    .matcher(text)
                    .results()
                    .map(found -> found.group(1)))
            .as(page.toString())
            .isSubsetOf(known);
      }
    }
  }

  private static String argumentOf(String name, CommandSpec command) {
    String label = command.positionalParameters().get(0).paramLabel();
    return name.equals("serve") ? "[" + label + "]" : label;
  }

  private static List<String> namesOf(Stream<OptionSpec> options) {
    return options.map(option -> "`" + option.longestName() + "`").toList();
  }

  /** Names the options that are described above, by an earlier command if that is shorter. */
  private static String sharedOptions(
      List<String> shared, CommandSpec own, Map<String, List<String>> earlier) {
    String shortest = shared.isEmpty() ? "" : "\nAs above: " + String.join(", ", shared) + ".\n";
    for (Map.Entry<String, List<String>> command : earlier.entrySet()) {
      List<String> lacking =
          command.getValue().stream()
              .filter(option -> own.findOption(option.replace("`", "")) == null)
              .toList();
      String text =
          "\nIt also takes the options of `"
              + command.getKey()
              + (lacking.isEmpty() ? "`" : "`, except " + String.join(", ", lacking))
              + ".\n";
      shortest =
          command.getValue().containsAll(shared) && text.length() < shortest.length()
              ? text
              : shortest;
    }
    return shortest;
  }

  private static String row(OptionSpec option) {
    String names =
        String.join(", ", option.names())
            + (option.arity().max() == 0 ? "" : " " + option.paramLabel());
    String meaning = String.join(" ", option.description()).replace("*", "\\*").replace("$", "\\$");
    return "| `"
        + names.replace("|", "\\|")
        + "`"
        + (option.isMultiValue() ? " …" : "")
        + " | "
        + meaning
        + " |\n";
  }

  @ParameterizedTest
  @EnumSource(
      value = Setting.class,
      mode = EnumSource.Mode.EXCLUDE,
      names = {"START", "BACK_OFF", "RULE_PATTERN", "RULE_PRIORITY"})
  void eachSettingIsCalledByAnOptionThatExists(Setting setting) {
    assertThat(Commands.configKeys()).contains(OptionNames.of(setting).substring(2));
  }
}
