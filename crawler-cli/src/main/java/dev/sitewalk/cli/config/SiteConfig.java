package dev.sitewalk.cli.config;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.options.Address;
import dev.sitewalk.options.PageRule;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** One site's settings from a config file, which become arguments for whichever command runs. */
public final class SiteConfig {
  /** Whoever sets one of these overrides both. */
  private static final Set<String> SCHEDULES = Set.of("every", "cron");

  /** These are for the configured site alone, wherever the command line points. */
  private static final Set<String> LOGIN = Set.of("user", "header", "insecure");

  private final Path file;
  private final List<String> loginSites;
  private final Map<String, ConfigEntry> settings;
  private final List<PageRule> rules;

  SiteConfig(Path file, Map<String, ConfigEntry> settings, List<PageRule> rules) {
    this(
        file,
        settings,
        rules,
        Stream.ofNullable(settings.get("url")).map(url -> url.value().toString()).toList());
  }

  private SiteConfig(
      Path file, Map<String, ConfigEntry> settings, List<PageRule> rules, List<String> loginSites) {
    this.loginSites = loginSites;
    this.file = file;
    this.settings = settings;
    this.rules = rules;
  }

  SiteConfig overriddenBy(Map<String, ConfigEntry> own, List<PageRule> ownRules) {
    Map<String, ConfigEntry> merged = new LinkedHashMap<>(settings);
    merged.keySet().removeIf(name -> isOverridden(name, own::containsKey));
    merged.putAll(own);
    return new SiteConfig(file, merged, Stream.concat(ownRules.stream(), rules.stream()).toList());
  }

  /** Returns these settings, with their login bound to all of the file's sites. */
  SiteConfig withLoginOf(List<SiteConfig> sites) {
    return new SiteConfig(
        file, settings, rules, sites.stream().flatMap(site -> site.loginSites.stream()).toList());
  }

  /**
   * Returns whether this has a login that an address must not see. A file that names no site is for
   * whichever is typed.
   */
  public boolean keepsLoginFrom(Address target, ParseResult typed) {
    return LOGIN.stream()
            .anyMatch(name -> settings.containsKey(name) && !typed.hasMatchedOption("--" + name))
        && !loginSites.isEmpty()
        && loginSites.stream()
            .flatMap(site -> address(site).stream())
            .noneMatch(site -> site.sharesLoginWith(target));
  }

  public SiteConfig withoutLogin() {
    Map<String, ConfigEntry> rest = new LinkedHashMap<>(settings);
    rest.keySet().removeAll(LOGIN);
    return new SiteConfig(file, rest, rules);
  }

  public List<PageRule> rules() {
    return rules;
  }

  /** Returns the settings that this command has an option for and the command line left open. */
  public List<String> argumentsFor(ParseResult typed) {
    List<String> arguments = new ArrayList<>();
    for (ConfigEntry setting : settings.values()) {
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
                        "--"
                            + setting.name()
                            + "="
                            + (isFile || isProgramPath(option, value) || isFolder(option, value)
                                ? besideFile(value)
                                : value)));
      }
    }
    if (typed.matchedPositionals().isEmpty() && settings.containsKey("url")) {
      // A command about a remembered site goes by its public address, since several may share the
      // crawled one.
      boolean remembered =
          typed.commandSpec().positionalParameters().get(0).paramLabel().equals("URL");
      ConfigEntry publicUrl = settings.get("public-url");
      arguments.add(remembered && publicUrl != null ? publicAddress(publicUrl) : start());
    }
    return arguments;
  }

  /** Puts the file and line before a complaint, if the option at fault was set there. */
  public UsageException locate(UsageException fault, ParseResult typed) {
    boolean start = fault.option().equals(OptionNames.of(Setting.START));
    ConfigEntry setting = settings.get(start ? "url" : fault.option().replaceFirst("^--", ""));
    boolean overridden =
        start ? !typed.matchedPositionals().isEmpty() : typed.hasMatchedOption(fault.option());
    return setting == null || overridden
        ? fault
        : setting.fault(String.valueOf(fault.getMessage()));
  }

  /** Returns the length of this site's address if the typed URL lies under it, else -1. */
  int closenessTo(String typed) {
    return Stream.of("url", "public-url")
        .map(settings::get)
        .filter(Objects::nonNull)
        .map(setting -> setting.value().toString())
        .mapToInt(
            site ->
                site.equals(typed)
                    ? Integer.MAX_VALUE
                    : address(site).flatMap(own -> address(typed).map(own::closenessTo)).orElse(-1))
        .max()
        .orElse(-1);
  }

  /** Returns nothing for a file or a folder. */
  private static Optional<Address> address(String text) {
    try {
      return Optional.of(Address.of(text, Setting.START));
    } catch (InvalidSettingException noUrl) {
      return Optional.empty();
    }
  }

  /** A public URL with no path keeps the crawled one's. */
  private String publicAddress(ConfigEntry publicUrl) {
    Address given = Address.of(values(publicUrl, false).get(0), Setting.PUBLIC_URL);
    Optional<Address> crawled =
        Files.isDirectory(Path.of(start())) ? Optional.empty() : address(start());
    return given.toString().equals(given.origin() + "/") && crawled.isPresent()
        ? given.origin() + crawled.get().toString().substring(crawled.get().origin().length())
        : given.toString();
  }

  private static boolean isOverridden(String name, Predicate<String> isSet) {
    return SCHEDULES.contains(name) ? SCHEDULES.stream().anyMatch(isSet) : isSet.test(name);
  }

  private String start() {
    String start = values(requireNonNull(settings.get("url")), false).get(0);
    return isFolder(start) ? besideFile(start) : start;
  }

  private boolean isFolder(OptionSpec option, String value) {
    return option.paramLabel().equals("URL|FOLDER") && isFolder(value);
  }

  private boolean isFolder(String value) {
    return !value.contains(":") && Files.isDirectory(Path.of(besideFile(value)));
  }

  private static List<String> values(ConfigEntry setting, boolean several) {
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

  /** A program's bare name is looked up on PATH, and a URL is no path. */
  private static boolean isProgramPath(OptionSpec option, String value) {
    return option.paramLabel().startsWith("PROGRAM") && value.matches("[^:$]*/[^:$]*");
  }
}
