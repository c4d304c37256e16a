package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.fetch.RobotsTxt;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.sitemap.Extension;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rules that a crawl applied. They are stored with it, so that its verdicts can be explained
 * later.
 */
public final class SiteRules {

  private final Map<String, String> values;
  private final RobotsTxt robots;
  private final Scope scope;

  private SiteRules(Map<String, String> values) {
    this.values = values;
    PageUrl root = PageUrl.ofNormalised(text("root"));
    this.robots = RobotsTxt.parse(root, text("robots"));
    Site site = new Site(root, textOrNull("publicUrl"), list("stripParams"));
    this.scope =
        new Scope(
            site,
            list("include"),
            list("exclude"),
            list("unlist"),
            Boolean.parseBoolean(text("loggedIn")),
            ignoresRobots() ? url -> true : robots::allows);
  }

  public static SiteRules of(CrawlOptions options, PageUrl root, RobotsTxt robots) {
    Map<String, String> values =
        new HashMap<>(
            Map.of(
                "root",
                root.toString(),
                "publicUrl",
                requireNonNullElse(options.publicUrl(), ""),
                "stripParams",
                String.join("\n", options.stripParams()),
                "include",
                String.join("\n", options.include()),
                "exclude",
                String.join("\n", options.exclude()),
                "unlist",
                String.join("\n", options.unlist()),
                "loggedIn",
                String.valueOf(!options.credentials().isEmpty()),
                "ignoreRobots",
                String.valueOf(options.ignoreRobots()),
                "robots",
                robots.text()));
    values.put(
        "extensions",
        options.extensions().enabled().stream().map(Extension::name).collect(joining("\n")));
    values.put("newsName", requireNonNullElse(options.extensions().newsName(), ""));
    values.put("newsLanguage", requireNonNullElse(options.extensions().newsLanguage(), ""));
    values.put("rendered", String.valueOf(options.render() != null));
    return new SiteRules(values);
  }

  /** Returns null if no crawl has finished in this store. */
  static @Nullable SiteRules load(CrawlStore store) {
    Map<String, String> values = store.getAll("rules.");
    return values.isEmpty() ? null : new SiteRules(values);
  }

  void save(CrawlStore store) {
    values.forEach((key, value) -> store.set("rules." + key, value));
  }

  public Scope scope() {
    return scope;
  }

  public Site site() {
    return scope.site();
  }

  public RobotsTxt robots() {
    return robots;
  }

  boolean rendered() {
    return Boolean.parseBoolean(text("rendered"));
  }

  Extensions extensions() {
    return new Extensions(
        list("extensions").stream().map(Extension::valueOf).collect(Collectors.toSet()),
        textOrNull("newsName"),
        textOrNull("newsLanguage"));
  }

  private @Nullable String textOrNull(String key) {
    return text(key).isEmpty() ? null : text(key);
  }

  private boolean ignoresRobots() {
    return Boolean.parseBoolean(text("ignoreRobots"));
  }

  private String text(String key) {
    return values.getOrDefault(key, "");
  }

  private List<String> list(String key) {
    return text(key).lines().toList();
  }
}
