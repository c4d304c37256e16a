package dev.sitewalk.options;

import static dev.sitewalk.result.InvalidSettingException.require;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.internal.url.TypedUrl;
import dev.sitewalk.internal.url.UrlGlob;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jsoup.select.Selector;
import org.jspecify.annotations.Nullable;

/** What to crawl and by which rules. Immutable; {@link Builder} describes each setting. */
public final class CrawlOptions {
  /** The value of {@link #maxPages} and {@link #maxDepth} when they are not set. */
  public static final int UNLIMITED = Integer.MAX_VALUE;

  private final TypedUrl typed;
  private final String start;
  private final List<Map.Entry<String, String>> credentials;
  private final HttpOptions http;
  private final Strategy strategy;
  private final int maxPages;
  private final int maxDepth;
  private final @Nullable Duration maxTime;
  private final List<String> include;
  private final List<String> exclude;
  private final List<String> unlist;
  private final List<String> keep;
  private final List<String> stripParams;
  private final List<String> keepParams;
  private final List<String> content;
  private final List<String> ignoreContent;
  private final List<PageRule> rules;
  private final @Nullable String publicUrl;
  private final boolean ignoreRobots;
  private final boolean detectTraps;
  private final Path state;
  private final boolean fresh;
  private final @Nullable RenderOptions render;
  private final @Nullable Path folder;
  private final Seeds seeds;
  private final List<String> seedUrls;
  private final Extensions extensions;
  private final boolean adaptive;
  private final boolean force;
  private final Clock clock;
  private final Timer timer;
  private final boolean followNofollow;
  private final boolean audit;
  private final Set<Check> checks;
  private final @Nullable Split split;
  private final boolean priorities;
  private final List<String> otherSitemaps;
  private final boolean renderAuto;
  private final @Nullable RenderOptions renderIfNeeded;
  private final boolean siteSitemap;
  private final boolean staging;
  private final @Nullable Baseline baseline;
  private final Set<Finding.Kind> failOn;
  private final boolean failOnErrors;

  private CrawlOptions(Builder builder) {
    typed = builder.start;
    start = builder.start.url().toString();
    credentials = builder.start.credentialsWith(builder.http.headers());
    http = builder.http;
    strategy = builder.strategy;
    maxPages = builder.maxPages;
    maxDepth = builder.maxDepth;
    maxTime = builder.maxTime;
    include = List.copyOf(builder.include);
    exclude = List.copyOf(builder.exclude);
    unlist = List.copyOf(builder.unlist);
    keep = List.copyOf(builder.keep);
    stripParams = List.copyOf(builder.stripParams);
    keepParams = List.copyOf(builder.keepParams);
    content = List.copyOf(builder.content);
    ignoreContent = List.copyOf(builder.ignoreContent);
    rules = List.copyOf(builder.rules);
    publicUrl = builder.publicUrl;
    ignoreRobots = builder.ignoreRobots;
    detectTraps = builder.detectTraps;
    state = builder.state;
    fresh = builder.fresh;
    render = builder.render;
    folder = builder.folder;
    seeds = builder.seeds;
    seedUrls = List.copyOf(builder.seedUrls);
    extensions = builder.extensions;
    adaptive = builder.adaptive;
    force = builder.force;
    clock = builder.clock;
    timer = builder.timer;
    followNofollow = builder.followNofollow;
    checks = Set.copyOf(builder.checks);
    baseline = builder.baseline;
    failOn = Set.copyOf(builder.failOn);
    failOnErrors = builder.failOnErrors;
    audit = builder.audit || !checks.isEmpty();
    split = builder.split;
    priorities = builder.priorities;
    renderAuto = builder.renderAuto;
    renderIfNeeded = builder.renderIfNeeded;
    siteSitemap = builder.siteSitemap;
    staging = builder.staging;
    otherSitemaps = List.copyOf(builder.otherSitemaps);
  }

  /** Starts from a URL as a person would type it. No scheme means https, or http on loopback. */
  public static Builder from(String startUrl) {
    return new Builder(TypedUrl.parse(startUrl, Setting.START), null);
  }

  /**
   * Starts from a static site's build folder, which will be published at this address. No server is
   * needed.
   */
  public static Builder fromFolder(Path folder, String publicUrl) {
    PageUrl url = TypedUrl.parse(publicUrl, Setting.PUBLIC_URL).url();
    return new Builder(
        TypedUrl.parse(url.origin() + Site.asDirectory(url.path()), Setting.PUBLIC_URL), folder);
  }

  /** Returns the platform's folder for state, which {@code XDG_STATE_HOME} overrides. */
  public static Path defaultState() {
    String xdg = System.getenv().getOrDefault("XDG_STATE_HOME", "");
    String windows = System.getenv().getOrDefault("LOCALAPPDATA", "");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    if (!xdg.isEmpty() || !windows.isEmpty()) {
      return Path.of(xdg.isEmpty() ? windows : xdg, "sitewalk");
    }
    boolean mac = System.getProperty("os.name").startsWith("Mac");
    return Path.of(home, mac ? "Library/Application Support" : ".local/state", "sitewalk");
  }

  /** Starts from these options. */
  public Builder toBuilder() {
    Builder copy =
        new Builder(typed, folder)
            .http(http)
            .strategy(strategy)
            .maxPages(maxPages)
            .maxDepth(maxDepth)
            .ignoreRobots(ignoreRobots)
            .detectTraps(detectTraps)
            .state(state)
            .fresh(fresh)
            .seeds(seeds)
            .extensions(extensions)
            .adaptive(adaptive)
            .force(force)
            .clock(clock)
            .timer(timer)
            .followNofollow(followNofollow)
            .audit(audit)
            .siteSitemap(siteSitemap)
            .staging(staging)
            .priorities(priorities);
    copy.renderIfNeeded = renderIfNeeded;
    copy.maxTime = maxTime;
    copy.publicUrl = publicUrl;
    copy.render = render;
    copy.renderAuto = renderAuto;
    copy.split = split;
    copy.baseline = baseline;
    copy.failOn.addAll(failOn);
    copy.failOnErrors = failOnErrors;
    copy.include.addAll(include);
    copy.exclude.addAll(exclude);
    copy.unlist.addAll(unlist);
    copy.keep.addAll(keep);
    copy.seedUrls.addAll(seedUrls);
    copy.stripParams.addAll(stripParams);
    copy.keepParams.addAll(keepParams);
    copy.content.addAll(content);
    copy.ignoreContent.addAll(ignoreContent);
    copy.rules.addAll(rules);
    copy.checks.addAll(checks);
    copy.otherSitemaps.addAll(otherSitemaps);
    return copy;
  }

  /** Returns the start URL, normalised and without any password. */
  public String start() {
    return start;
  }

  /** Returns the headers for the site alone, a password in the start URL included. */
  public List<Map.Entry<String, String>> credentials() {
    return credentials;
  }

  public HttpOptions http() {
    return http;
  }

  public Strategy strategy() {
    return strategy;
  }

  public int maxPages() {
    return maxPages;
  }

  public int maxDepth() {
    return maxDepth;
  }

  public @Nullable Duration maxTime() {
    return maxTime;
  }

  public List<String> include() {
    return include;
  }

  public List<String> exclude() {
    return exclude;
  }

  public List<String> unlist() {
    return unlist;
  }

  public List<String> keep() {
    return keep;
  }

  public List<String> stripParams() {
    return stripParams;
  }

  public List<String> keepParams() {
    return keepParams;
  }

  public List<String> content() {
    return content;
  }

  public List<String> ignoreContent() {
    return ignoreContent;
  }

  public List<PageRule> rules() {
    return rules;
  }

  public @Nullable String publicUrl() {
    return publicUrl;
  }

  public boolean ignoreRobots() {
    return ignoreRobots;
  }

  public boolean detectTraps() {
    return detectTraps;
  }

  public Path state() {
    return state;
  }

  public boolean fresh() {
    return fresh;
  }

  public boolean adaptive() {
    return adaptive;
  }

  public @Nullable Path folder() {
    return folder;
  }

  public Seeds seeds() {
    return seeds;
  }

  public List<String> seedUrls() {
    return seedUrls;
  }

  public Extensions extensions() {
    return extensions;
  }

  public @Nullable RenderOptions render() {
    return render;
  }

  public boolean renderAuto() {
    return renderAuto;
  }

  public @Nullable RenderOptions renderIfNeeded() {
    return renderIfNeeded;
  }

  public boolean siteSitemap() {
    return siteSitemap;
  }

  public boolean staging() {
    return staging;
  }

  public @Nullable Baseline baseline() {
    return baseline;
  }

  public Set<Finding.Kind> failOn() {
    return failOn;
  }

  public boolean failOnErrors() {
    return failOnErrors;
  }

  public boolean force() {
    return force;
  }

  public boolean followNofollow() {
    return followNofollow;
  }

  public boolean audit() {
    return audit;
  }

  public Set<Check> checks() {
    return checks;
  }

  public @Nullable Split split() {
    return split;
  }

  public boolean priorities() {
    return priorities;
  }

  public List<String> otherSitemaps() {
    return otherSitemaps;
  }

  public Timer timer() {
    return timer;
  }

  public Clock clock() {
    return clock;
  }

  /**
   * Holds every default. A bad value throws {@link InvalidSettingException} at once. Patterns are
   * written as in robots.txt: they match from the start of the path, {@code *} stands for any text
   * and a final {@code $} for the end.
   */
  public static final class Builder {
    private final TypedUrl start;
    private HttpOptions http = HttpOptions.builder().build();
    private Strategy strategy = Strategy.BFS;
    private int maxPages = UNLIMITED;
    private int maxDepth = UNLIMITED;
    private @Nullable Duration maxTime;
    private final List<String> include = new ArrayList<>();
    private final List<String> exclude = new ArrayList<>();
    private final List<String> unlist = new ArrayList<>();
    private final List<String> keep = new ArrayList<>();
    private final List<String> stripParams = new ArrayList<>();
    private final List<String> keepParams = new ArrayList<>();
    private final List<String> content = new ArrayList<>();
    private final List<String> ignoreContent = new ArrayList<>();
    private final List<PageRule> rules = new ArrayList<>();
    private @Nullable String publicUrl;
    private boolean ignoreRobots;
    private boolean detectTraps = true;
    private Path state = defaultState();
    private boolean fresh;
    private @Nullable RenderOptions render;
    private final @Nullable Path folder;
    private Seeds seeds = Seeds.NONE;
    private final List<String> seedUrls = new ArrayList<>();
    private Extensions extensions = Extensions.NONE;
    private boolean adaptive;
    private boolean force;
    private Clock clock = Clock.systemUTC();
    private Timer timer = Timer.SYSTEM;
    private boolean followNofollow;
    private boolean audit;
    private final Set<Check> checks = EnumSet.noneOf(Check.class);
    private @Nullable Split split;
    private boolean priorities = true;
    private boolean renderAuto;
    private @Nullable RenderOptions renderIfNeeded = RenderOptions.DEFAULT;
    private boolean siteSitemap = true;
    private boolean staging;
    private @Nullable Baseline baseline;
    private final Set<Finding.Kind> failOn = EnumSet.noneOf(Finding.Kind.class);
    private boolean failOnErrors;
    private final Set<String> otherSitemaps = new LinkedHashSet<>();

    private Builder(TypedUrl start, @Nullable Path folder) {
      this.folder = folder;
      this.start = start;
    }

    /** Sets the pace, credentials and route of requests. */
    public Builder http(HttpOptions http) {
      this.http = http;
      return this;
    }

    /** Sets the order, breadth-first by default. */
    public Builder strategy(Strategy strategy) {
      this.strategy = strategy;
      return this;
    }

    /** Fetches exactly the strategy's first so many URLs. */
    public Builder maxPages(int maxPages) {
      require(maxPages >= 1, Setting.MAX_PAGES, "must be at least 1");
      this.maxPages = maxPages;
      return this;
    }

    /** Fetches only pages within so many clicks of the start or a seed. */
    public Builder maxDepth(int maxDepth) {
      require(maxDepth >= 0, Setting.MAX_DEPTH, "must be 0 or more");
      this.maxDepth = maxDepth;
      return this;
    }

    /**
     * Stops fetching after this long. Pages not reached keep their last known facts, and come first
     * in the next run.
     */
    public Builder maxTime(Duration maxTime) {
      require(maxTime.toMillis() > 0, Setting.MAX_TIME, "must be more than zero");
      this.maxTime = maxTime;
      return this;
    }

    /** Fetches only URLs that match this pattern or another one included. */
    public Builder include(String pattern) {
      include.add(UrlGlob.check(pattern, Setting.INCLUDE));
      return this;
    }

    /** Fetches no URL that matches. */
    public Builder exclude(String pattern) {
      exclude.add(UrlGlob.check(pattern, Setting.EXCLUDE));
      return this;
    }

    /** Follows the links of matching pages, but does not list them. */
    public Builder unlist(String pattern) {
      unlist.add(UrlGlob.check(pattern, Setting.UNLIST));
      return this;
    }

    /**
     * Says that matching URLs are pages: each is fetched, and none is left out as a view or a copy.
     */
    public Builder keep(String pattern) {
      keep.add(UrlGlob.check(pattern, Setting.KEEP));
      return this;
    }

    /** Drops a query parameter from every URL. A final {@code *} matches any ending. */
    public Builder stripParam(String name) {
      require(
          name.matches("[^=&?\\s]+"),
          Setting.STRIP_PARAM,
          "takes a parameter's name alone, such as sort");
      stripParams.add(name);
      return this;
    }

    /**
     * Says that a query parameter makes a page: it is never dropped, and a URL that has it is no
     * view, copy or trap.
     */
    public Builder keepParam(String name) {
      require(
          name.matches("[^=&?*\\s]+"),
          Setting.KEEP_PARAM,
          "takes a parameter's name alone, such as action");
      keepParams.add(name);
      return this;
    }

    /** Adds a CSS selector for the content whose changes move a page's lastmod. */
    public Builder content(String selector) {
      content.add(checked(selector, Setting.CONTENT));
      return this;
    }

    /** Adds a CSS selector for what never moves a page's lastmod. */
    public Builder ignoreContent(String selector) {
      ignoreContent.add(checked(selector, Setting.IGNORE_CONTENT));
      return this;
    }

    private static String checked(String selector, Setting setting) {
      try {
        Selector.evaluatorOf(selector.strip());
        return selector.strip();
      } catch (IllegalArgumentException | IllegalStateException e) {
        throw new InvalidSettingException(
            setting,
            "takes a CSS selector, such as article or #text, but cannot read \"" + selector + "\"");
      }
    }

    /** Adds a rule for priority or changefreq. */
    public Builder rule(PageRule rule) {
      rules.add(rule);
      return this;
    }

    /** Lists pages under this address. If it has a path, that replaces the crawled directory. */
    public Builder publicUrl(String publicUrl) {
      PageUrl url = TypedUrl.parse(publicUrl, Setting.PUBLIC_URL).url();
      require(url.query() == null, Setting.PUBLIC_URL, "cannot have a query");
      this.publicUrl = url.toString();
      return this;
    }

    /** Sets the sources of pages that no link may reach. */
    public Builder seeds(Seeds seeds) {
      this.seeds = seeds;
      return this;
    }

    /** Adds one such page, by its URL or its path. */
    public Builder seedUrl(String url) {
      seedUrls.add(url);
      return this;
    }

    /** Sets the sitemap extensions to gather and write. */
    public Builder extensions(Extensions extensions) {
      this.extensions = extensions;
      return this;
    }

    /** Loads every page in a browser, for sites that are built with JavaScript. */
    public Builder render(RenderOptions render) {
      this.render = render;
      this.renderAuto = false;
      return this;
    }

    /** Loads a few pages of each kind in a browser, and the rest only where that changed them. */
    public Builder renderAuto(RenderOptions render) {
      this.render = render;
      this.renderAuto = true;
      return this;
    }

    /**
     * Sets the browser that is used, as by {@link #renderAuto}, if the start page has scripts and
     * no links. By default it is the installed one.
     */
    public Builder renderIfNeeded(RenderOptions render) {
      this.renderIfNeeded = render;
      return this;
    }

    /** Uses no browser, whatever the start page looks like. */
    public Builder noRender() {
      this.render = null;
      this.renderAuto = false;
      this.renderIfNeeded = null;
      return this;
    }

    /**
     * Sets whether the site's own sitemaps give seeds, as they do by default: those that robots.txt
     * names, and someone else's that the crawler's target would replace.
     */
    public Builder siteSitemap(boolean siteSitemap) {
      this.siteSitemap = siteSitemap;
      return this;
    }

    /**
     * Disregards what a staging host says of every page alike: {@code Disallow: /}, and a noindex
     * or nofollow that the start page gets in the same way.
     */
    public Builder staging(boolean staging) {
      this.staging = staging;
      return this;
    }

    /** Disregards robots.txt, as only the site's owner should. */
    public Builder ignoreRobots(boolean ignoreRobots) {
      this.ignoreRobots = ignoreRobots;
      return this;
    }

    /**
     * Turns the rules on traps, views, copies and session ids, which are on by default, on or off.
     */
    public Builder detectTraps(boolean detectTraps) {
      this.detectTraps = detectTraps;
      return this;
    }

    /** Follows links that are nofollow, ugc or sponsored, as only the site's owner should. */
    public Builder followNofollow(boolean followNofollow) {
      this.followNofollow = followNofollow;
      return this;
    }

    /**
     * Keeps each link's text and place, looks at titles, and marks findings as new, standing or
     * fixed. A page that no audit has read yet is downloaded, though it be unchanged.
     */
    public Builder audit(boolean audit) {
      this.audit = audit;
      return this;
    }

    /** Adds something for {@code Crawl.check} to look at. That makes the crawl an audit. */
    public Builder check(Check check) {
      checks.add(check);
      return this;
    }

    /**
     * Names what is live now. Where there is no state, it is read as the run before this one: its
     * unchanged pages keep their published dates, and changes are counted against it.
     */
    public Builder baseline(Baseline baseline) {
      this.baseline = baseline;
      return this;
    }

    /** Adds a kind for {@code Crawl.findingsToFailOn}, and has the crawl look for it. */
    public Builder failOn(Finding.Kind kind) {
      failOn.add(kind);
      return switch (kind) {
        case BROKEN_IMAGE -> check(Check.IMAGES);
        case BROKEN_ANCHOR -> check(Check.ANCHORS);
        case MISSING_TITLE, REPEATED_TITLE -> audit(true);
        default -> this;
      };
    }

    /** Sets whether every error that the crawl finds is among {@code Crawl.findingsToFailOn}. */
    public Builder failOnErrors(boolean failOnErrors) {
      this.failOnErrors = failOnErrors;
      return this;
    }

    /** Gives each section or language an XML file of its own, under an index. */
    public Builder split(Split split) {
      this.split = split;
      return this;
    }

    /** Sets whether entries state a priority, as they do by default. */
    public Builder priorities(boolean priorities) {
      this.priorities = priorities;
      return this;
    }

    /**
     * Adds another program's sitemap to the XML index. It must be no index itself, and must lie in
     * the index's folder or below.
     */
    public Builder addSitemap(String url) {
      otherSitemaps.add(TypedUrl.parse(url, Setting.ADD_SITEMAP).url().toString());
      return this;
    }

    /** Sets the folder that remembers crawls, {@link #defaultState} by default. */
    public Builder state(Path state) {
      this.state = state;
      return this;
    }

    /** Sets aside what is remembered of the site. */
    public Builder fresh(boolean fresh) {
      this.fresh = fresh;
      return this;
    }

    /** Revisits each known page by how often it changes, and at least every two weeks. */
    public Builder adaptive(boolean adaptive) {
      this.adaptive = adaptive;
      return this;
    }

    /** Believes every answer at once, even one that looks like a firewall's or a holding page. */
    public Builder force(boolean force) {
      this.force = force;
      return this;
    }

    /**
     * Sets what pauses between requests go by, real time by default. Time-outs always use real
     * time.
     */
    public Builder timer(Timer timer) {
      this.timer = timer;
      return this;
    }

    /** Sets the source of dates and of {@link #maxTime}. */
    public Builder clock(Clock clock) {
      this.clock = clock;
      return this;
    }

    public CrawlOptions build() {
      return new CrawlOptions(this);
    }
  }
}
