package dev.sitewalk.cli.config;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sitewalk.cli.flags.Spelling;
import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.options.PageRule;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.sitemap.ChangeFrequency;
import dev.sitewalk.text.BomText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** Reads a config file: options at the top, and {@code [[site]]} tables that override them. */
public final class ConfigFile {
  private static final int MAX_BYTES = 1 << 20;
  private static final Set<String> RULE_KEYS = Set.of("pattern", "priority", "changefreq");

  private static final Set<String> OF_THE_PROCESS =
      Set.of("parallel", "cluster", "listen", "allow-host");

  private final Path file;
  private final SiteConfig defaults;
  private final List<SiteConfig> sites = new ArrayList<>();

  /**
   * Reads and checks a file.
   *
   * @param options the long options of all commands, without their dashes
   * @throws UsageException naming the file, the line and the fault
   */
  public ConfigFile(Path file, Set<String> options) {
    this.file = file;
    Set<String> siteKeys = new HashSet<>(options);
    siteKeys.addAll(List.of("url", "rule"));
    Set<String> topKeys = new HashSet<>(siteKeys);
    topKeys.add("site");

    Map<String, ConfigEntry> top = settings(parse(), topKeys);
    defaults = new SiteConfig(file, top, rules(top.get("rule")));
    for (TomlTable table : tables(top.get("site"))) {
      Map<String, ConfigEntry> own = settings(table, siteKeys);
      for (ConfigEntry setting : own.values()) {
        if (OF_THE_PROCESS.contains(setting.name())) {
          throw setting.fault(
              setting.name() + " holds for all sites, so it belongs at the top of the file.");
        }
      }
      if (!own.containsKey("url")) {
        throw own.values().stream()
            .findFirst()
            .orElse(requireNonNull(top.get("site")))
            .fault("this [[site]] has no url.");
      }
      sites.add(defaults.overriddenBy(own, rules(own.get("rule"))));
    }
    if (top.containsKey("url")) {
      sites.add(0, defaults);
    }
  }

  /**
   * Returns every site, or if the command line names a URL, the settings of the site that holds it.
   */
  public List<SiteConfig> sitesFor(@Nullable String typed) {
    if (typed == null) {
      return sites.isEmpty() ? List.of(defaults) : sites;
    }
    return List.of(
        sites.stream()
            .filter(site -> site.closenessTo(typed) >= 0)
            .max(Comparator.comparingInt(site -> site.closenessTo(typed)))
            .orElseGet(() -> defaults.withLoginOf(sites)));
  }

  /** Returns the settings at the top of the file. */
  public SiteConfig top() {
    return defaults;
  }

  private TomlTable parse() {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new IOException("it is over 1 MiB");
      }
      String text = BomText.of(bytes);
      if (text.indexOf('\uFFFD') >= 0) {
        throw new UsageException(
            file
                + ":"
                + text.substring(0, text.indexOf('\uFFFD') + 1).lines().count()
                + ": this line is not UTF-8; save the file as UTF-8.");
      }
      TomlParseResult toml = Toml.parse(text.lines().collect(joining("\n")));
      if (toml.hasErrors()) {
        var error = toml.errors().get(0);
        String hint =
            String.valueOf(error.getMessage()).startsWith("Unexpected")
                ? " Text and durations need quotes, as in every = \"6h\"."
                : "";
        throw new UsageException(
            file
                + ":"
                + error.position().line()
                + ": not valid TOML: "
                + error.getMessage()
                + "."
                + hint);
      }
      return toml;
    } catch (IOException e) {
      throw new UsageException(
          OptionNames.format(CrawlException.ofFile("read --config", file, e).message()));
    }
  }

  private Map<String, ConfigEntry> settings(TomlTable table, Set<String> known) {
    Map<String, ConfigEntry> settings = new LinkedHashMap<>();
    for (String key : table.keySet()) {
      String name = key.toLowerCase(Locale.ROOT).replace('_', '-');
      ConfigEntry setting =
          new ConfigEntry(
              name,
              requireNonNull(table.get(List.of(key))),
              file + ":" + requireNonNull(table.inputPositionOf(List.of(key))).line());
      if (!known.contains(name)) {
        throw setting.fault("unknown key '" + key + "'" + Spelling.didYouMean(name, known));
      }
      if (settings.put(name, setting) != null) {
        throw setting.fault(name + " is set twice.");
      }
    }
    return settings;
  }

  private static List<TomlTable> tables(@Nullable ConfigEntry setting) {
    if (setting == null) {
      return List.of();
    }
    List<Object> items =
        setting.value() instanceof TomlArray array ? array.toList() : List.of(setting.value());
    if (!items.stream().allMatch(TomlTable.class::isInstance)) {
      throw setting.fault(
          "write each " + setting.name() + " as a table, under [[" + setting.name() + "]].");
    }
    return items.stream().map(TomlTable.class::cast).toList();
  }

  private List<PageRule> rules(@Nullable ConfigEntry all) {
    return tables(all).stream()
        .map(table -> rule(settings(table, RULE_KEYS), requireNonNull(all)))
        .toList();
  }

  private static PageRule rule(Map<String, ConfigEntry> rule, ConfigEntry all) {
    ConfigEntry pattern = rule.get("pattern");
    if (pattern == null || rule.size() == 1) {
      throw rule.values().stream()
          .findFirst()
          .orElse(all)
          .fault("a rule needs a pattern, and a priority or a changefreq.");
    }
    Double priority = convert(rule.get("priority"), Double::valueOf, "a number from 0.0 to 1.0");
    ChangeFrequency frequency =
        convert(
            rule.get("changefreq"),
            text -> ChangeFrequency.valueOf(text.toUpperCase(Locale.ROOT)),
            "one of " + List.of(ChangeFrequency.values()));
    try {
      return new PageRule(pattern.value().toString(), priority, frequency);
    } catch (InvalidSettingException e) {
      throw rule.getOrDefault(OptionNames.of(e.setting()), pattern)
          .fault(OptionNames.format(e.message()));
    }
  }

  private static <T> @Nullable T convert(
      @Nullable ConfigEntry setting, Function<String, T> reader, String expected) {
    try {
      return setting == null ? null : reader.apply(setting.value().toString().strip());
    } catch (IllegalArgumentException e) {
      throw requireNonNull(setting).fault(setting.name() + " must be " + expected + ".");
    }
  }
}
