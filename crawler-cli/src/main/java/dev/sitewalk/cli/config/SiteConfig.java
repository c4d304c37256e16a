package dev.sitewalk.cli.config;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.options.PageRule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** One site's settings from a config file, which become arguments for whichever command runs. */
public final class SiteConfig {
  /** Whoever sets one of these overrides both. */
  private static final Set<String> SCHEDULES = Set.of("every", "cron");

  private final Path file;
  private final Map<String, Setting> settings;
  private final List<PageRule> rules;

  SiteConfig(Path file, Map<String, Setting> settings, List<PageRule> rules) {
    this.file = file;
    this.settings = settings;
    this.rules = rules;
  }

  SiteConfig overriddenBy(Map<String, Setting> own, List<PageRule> ownRules) {
    Map<String, Setting> merged = new LinkedHashMap<>(settings);
    merged.keySet().removeIf(name -> isOverridden(name, own::containsKey));
    merged.putAll(own);
    return new SiteConfig(file, merged, Stream.concat(ownRules.stream(), rules.stream()).toList());
  }

  public List<PageRule> rules() {
    return rules;
  }

  /** Returns the settings that this command has an option for and the command line left open. */
  public List<String> argumentsFor(ParseResult typed) {
    List<String> arguments = new ArrayList<>();
    for (Setting setting : settings.values()) {
      OptionSpec option = typed.commandSpec().optionsMap().get("--" + setting.name());
      // By its full name alone: compare's --strategy is short for another key than crawl's.
      if (option != null
          && option.longestName().equals("--" + setting.name())
          && !isOverridden(setting.name(), name -> typed.hasMatchedOption("--" + name))) {
        boolean isFile = option.paramLabel().matches("(FILE|DIR|PATH).*");
        values(setting, option.isMultiValue())
            .forEach(
                value ->
                    arguments.add(
                        "--" + setting.name() + "=" + (isFile ? besideFile(value) : value)));
      }
    }
    if (typed.matchedPositionals().isEmpty() && settings.containsKey("url")) {
      arguments.add(start());
    }
    return arguments;
  }

  /** Puts the file, and the line of the setting that a message names, before the message. */
  public String locate(String message, ParseResult typed) {
    return settings.values().stream()
        .filter(
            setting ->
                !typed.hasMatchedOption("--" + setting.name()) && isNamedIn(message, setting))
        .findFirst()
        .map(setting -> setting.place() + ": " + message)
        .orElse(message);
  }

  /** Returns the length of this site's address if the typed URL lies under it, else -1. */
  int closenessTo(String typed) {
    return Stream.of("url", "public-url")
        .map(settings::get)
        .filter(Objects::nonNull)
        .map(setting -> bare(setting.value().toString()))
        .filter(site -> (bare(typed) + "/").startsWith(site + "/"))
        .mapToInt(String::length)
        .max()
        .orElse(-1);
  }

  private static boolean isNamedIn(String message, Setting setting) {
    Stream<Object> values =
        setting.value() instanceof TomlArray array
            ? array.toList().stream()
            : Stream.of(setting.value());
    return Pattern.compile("--" + setting.name() + "(?![\\w-])").matcher(message).find()
        || values.anyMatch(value -> message.contains("'" + value + "'"));
  }

  private static String bare(String url) {
    return url.strip()
        .toLowerCase(Locale.ROOT)
        .replaceFirst("^(https?://)?([^/]*@)?(www\\.)?", "")
        .replaceFirst("/+$", "");
  }

  private static boolean isOverridden(String name, Predicate<String> isSet) {
    return SCHEDULES.contains(name) ? SCHEDULES.stream().anyMatch(isSet) : isSet.test(name);
  }

  private String start() {
    String start = values(requireNonNull(settings.get("url")), false).get(0);
    return !start.contains(":") && Files.isDirectory(Path.of(besideFile(start)))
        ? besideFile(start)
        : start;
  }

  private static List<String> values(Setting setting, boolean several) {
    List<Object> values =
        several && setting.value() instanceof TomlArray array
            ? array.toList()
            : List.of(setting.value());
    if (values.stream()
        .anyMatch(value -> value instanceof TomlArray || value instanceof TomlTable)) {
      throw setting.fault(
          setting.name() + (several ? " takes a list of texts." : " takes a single value."));
    }
    return values.stream().map(Object::toString).toList();
  }

  /** A relative path starts at the config file, so that it means the same under cron. */
  private String besideFile(String path) {
    if (path.matches("(?i)-|auto|https?://.*")) {
      return path;
    }
    return (path.startsWith("~/")
            ? Path.of(System.getProperty("user.home"), path.substring(2))
            : file.resolveSibling(path))
        .toString();
  }
}
