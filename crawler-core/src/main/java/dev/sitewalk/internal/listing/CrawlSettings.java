package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.RobotsTxt;
import dev.sitewalk.internal.page.PageParser;
import dev.sitewalk.internal.page.Selection;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.options.RenderOptions;
import dev.sitewalk.options.Seeds;
import dev.sitewalk.sitemap.Extension;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings that decide which pages are fetched and how they read, and what each of them matters
 * to. Pace and output are none of them. Of credentials, only names are kept.
 */
public final class CrawlSettings {
  /** How far a setting's effect goes. Each level includes those after it. */
  private enum Effect {
    /** The user's choice of URLs. */
    PATTERNS,
    /** Which pages links can lead to. */
    REACH,
    /** Only whether an unfinished run can be resumed. */
    RESUME,
    /** Only what is stored of a page. */
    NONE
  }

  /** The names are stored. */
  public enum Key {
    INCLUDE(Effect.PATTERNS),
    EXCLUDE(Effect.PATTERNS),
    UNLIST(Effect.PATTERNS),
    STRIP_PARAMS(Effect.REACH),
    KEEP_PARAMS(Effect.REACH),
    KEEP(Effect.REACH),
    MAX_PAGES(Effect.REACH),
    MAX_DEPTH(Effect.REACH),
    IGNORE_ROBOTS(Effect.REACH),
    NO_TRAP_DETECTION(Effect.REACH),
    FOLLOW_NOFOLLOW(Effect.REACH),
    LOGGED_IN(Effect.REACH),
    RENDERED(Effect.REACH),
    SEEDS(Effect.REACH),
    NO_SITE_SITEMAP(Effect.REACH),
    STAGING(Effect.REACH),
    START(Effect.RESUME),
    PUBLIC_URL(Effect.RESUME),
    STRATEGY(Effect.RESUME),
    FOLDER(Effect.RESUME),
    EXTENSIONS(Effect.RESUME),
    NEWS_NAME(Effect.RESUME),
    NEWS_LANGUAGE(Effect.RESUME),
    RENDER_WAIT(Effect.RESUME),
    RENDER_AUTO(Effect.RESUME),
    USER_AGENT(Effect.RESUME),
    HEADER_NAMES(Effect.RESUME),
    CONTENT(Effect.RESUME),
    IGNORE_CONTENT(Effect.RESUME),
    AUDIT(Effect.NONE);

    private final Effect effect;

    Key(Effect effect) {
      this.effect = effect;
    }
  }

  private static final int RENDERED_BIT = 1;

  private final Map<Key, List<String>> values = new EnumMap<>(Key.class);

  /** A setting that is off, or at its default, has no values. */
  public CrawlSettings(Function<Key, List<String>> values) {
    Stream.of(Key.values()).forEach(key -> this.values.put(key, values.apply(key)));
  }

  public static CrawlSettings of(CrawlOptions options) {
    return new CrawlSettings(key -> valuesOf(key, options));
  }

  public static CrawlSettings load(Bucket bucket) {
    return new CrawlSettings(key -> bucket.list("setting." + key));
  }

  public void save(Bucket bucket) {
    values.forEach((key, list) -> bucket.setList("setting." + key, list));
  }

  /** Returns the values of a setting that is either on or off. */
  public static List<String> flag(boolean on) {
    return on ? List.of("on") : List.of();
  }

  public boolean hasSamePatterns(CrawlSettings other) {
    return agrees(other, Effect.PATTERNS);
  }

  /** Returns whether the same site would give both the same pages. */
  public boolean hasSameReach(CrawlSettings other) {
    return agrees(other, Effect.REACH);
  }

  public boolean canResume(CrawlSettings other) {
    return agrees(other, Effect.RESUME);
  }

  public Site site(PageUrl root) {
    return new Site(root, textOrNull(Key.PUBLIC_URL), parameters());
  }

  public ParameterFilter parameters() {
    return new ParameterFilter(list(Key.STRIP_PARAMS), list(Key.KEEP_PARAMS));
  }

  public @Nullable PageUrl publicUrl() {
    return isOn(Key.PUBLIC_URL) ? PageUrl.ofNormalised(list(Key.PUBLIC_URL).get(0)) : null;
  }

  public Scope scope(PageUrl root, RobotsTxt robots) {
    return new Scope(
        site(root),
        list(Key.INCLUDE),
        list(Key.EXCLUDE),
        list(Key.UNLIST),
        list(Key.KEEP),
        isOn(Key.LOGGED_IN),
        isOn(Key.IGNORE_ROBOTS) ? url -> true : robots::allows);
  }

  public PageParser parser(PageUrl root) {
    return new PageParser(
        site(root), isOn(Key.LOGGED_IN), extensions(), selection(), isOn(Key.AUDIT));
  }

  public Selection selection() {
    return new Selection(list(Key.CONTENT), list(Key.IGNORE_CONTENT));
  }

  /**
   * Returns a number that differs whenever the settings would read the same page differently.
   * Records hold it.
   */
  public int reading(PageUrl root) {
    String addresses =
        root.origin()
            + " "
            + (isOn(Key.PUBLIC_URL) ? root + " " + site(root).publicRoot() : "")
            + " "
            + list(Key.STRIP_PARAMS)
            + String.join("&", list(Key.KEEP_PARAMS))
            + (isOn(Key.STAGING) ? " staging" : "");
    return (addresses + isOn(Key.LOGGED_IN) + list(Key.EXTENSIONS)).hashCode() << 1
        | (isOn(Key.RENDERED) ? RENDERED_BIT : 0);
  }

  /** Returns whether two readings are of the same view of a page: as served, or as rendered. */
  public static boolean isSameView(int reading, int other) {
    return isRendered(reading) == isRendered(other);
  }

  /** Returns a reading, but of the view of a page that another is of. */
  public static int withViewOf(int other, int reading) {
    return (reading & ~RENDERED_BIT) | (other & RENDERED_BIT);
  }

  public static boolean isRendered(int reading) {
    return (reading & RENDERED_BIT) != 0;
  }

  public Extensions extensions() {
    return new Extensions(
        list(Key.EXTENSIONS).stream().map(Extension::valueOf).collect(Collectors.toSet()),
        textOrNull(Key.NEWS_NAME),
        textOrNull(Key.NEWS_LANGUAGE));
  }

  public boolean isOn(Key key) {
    return !list(key).isEmpty();
  }

  private boolean agrees(CrawlSettings other, Effect upTo) {
    return Stream.of(Key.values())
        .filter(key -> key.effect.compareTo(upTo) <= 0)
        .allMatch(key -> list(key).equals(other.list(key)));
  }

  private List<String> list(Key key) {
    return requireNonNull(values.get(key));
  }

  private @Nullable String textOrNull(Key key) {
    return isOn(key) ? list(key).get(0) : null;
  }

  private static List<String> valuesOf(Key key, CrawlOptions options) {
    RenderOptions render = options.render();
    return switch (key) {
      case INCLUDE -> options.include();
      case EXCLUDE -> options.exclude();
      case UNLIST -> options.unlist();
      case STRIP_PARAMS -> options.stripParams();
      case KEEP_PARAMS -> options.keepParams();
      case KEEP -> options.keep();
      case CONTENT -> options.content();
      case IGNORE_CONTENT -> options.ignoreContent();
      case MAX_PAGES -> limit(options.maxPages());
      case MAX_DEPTH -> limit(options.maxDepth());
      case IGNORE_ROBOTS -> flag(options.ignoreRobots());
      case NO_TRAP_DETECTION -> flag(!options.detectTraps());
      case FOLLOW_NOFOLLOW -> flag(options.followNofollow());
      case AUDIT -> flag(options.audit());
      case LOGGED_IN -> flag(!options.credentials().isEmpty());
      case RENDERED -> flag(render != null);
      case RENDER_AUTO -> flag(options.renderAuto());
      case SEEDS -> seedKinds(options);
      case NO_SITE_SITEMAP -> flag(!options.siteSitemap());
      case STAGING -> flag(options.staging());
      case START -> text(options.start());
      case PUBLIC_URL -> text(options.publicUrl());
      case STRATEGY -> text(options.strategy());
      case FOLDER -> text(options.folder());
      case EXTENSIONS ->
          options.extensions().enabled().stream().sorted().map(Extension::name).toList();
      case NEWS_NAME -> text(options.extensions().newsName());
      case NEWS_LANGUAGE -> text(options.extensions().newsLanguage());
      case RENDER_WAIT -> text(render == null ? null : render.waitFor());
      case USER_AGENT -> text(options.http().userAgent());
      case HEADER_NAMES -> options.credentials().stream().map(Map.Entry::getKey).toList();
    };
  }

  /** Not the files' names: logs are rotated, and a sitemap's URL may hold a password. */
  private static List<String> seedKinds(CrawlOptions options) {
    Seeds seeds = options.seeds();
    return Stream.of(
            seeds.urlLists().isEmpty() && options.seedUrls().isEmpty() ? "" : "lists",
            seeds.sitemaps().isEmpty() ? "" : "sitemaps",
            seeds.logs().isEmpty() ? "" : "logs")
        .filter(kind -> !kind.isEmpty())
        .toList();
  }

  private static List<String> limit(int value) {
    return value == CrawlOptions.UNLIMITED ? List.of() : text(value);
  }

  private static List<String> text(@Nullable Object value) {
    return value == null ? List.of() : List.of(value.toString());
  }
}
