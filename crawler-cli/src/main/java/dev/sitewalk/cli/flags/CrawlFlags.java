package dev.sitewalk.cli.flags;

import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.options.Address;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.RenderOptions;
import dev.sitewalk.text.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What to crawl. */
public final class CrawlFlags {
  @Parameters(
      arity = "0..1",
      paramLabel = "URL|FOLDER",
      description =
          "Where to start: pages at or below its directory are crawled. A static site's folder needs --public-url.")
  private @Nullable String start;

  @Option(
      names = "--public-url",
      paramLabel = "URL",
      description = "List pages under this address, though they are crawled elsewhere.")
  private @Nullable String publicUrl;

  @Option(
      names = "--include",
      paramLabel = "PATTERN",
      description = "Fetch only matching URLs. As in robots.txt: /blog/, /*.pdf$.")
  private List<String> include = new ArrayList<>();

  @Option(names = "--exclude", paramLabel = "PATTERN", description = "Fetch no matching URL.")
  private List<String> exclude = new ArrayList<>();

  @Option(
      names = "--unlist",
      paramLabel = "PATTERN",
      description = "Follow the links of matching pages, but do not list them.")
  private List<String> unlist = new ArrayList<>();

  @Option(
      names = "--keep",
      paramLabel = "PATTERN",
      description =
          "List matching URLs even if they look like copies, print versions or an endless series.")
  private List<String> keep = new ArrayList<>();

  @Option(
      names = "--strip-param",
      paramLabel = "NAME",
      split = ",",
      description = "Drop this query parameter, like the tracking ones. '*' drops all.")
  private List<String> stripParams = new ArrayList<>();

  @Option(
      names = "--keep-param",
      paramLabel = "NAME",
      split = ",",
      description = "Treat each value of this query parameter as a page of its own.")
  private List<String> keepParams = new ArrayList<>();

  @Option(
      names = "--content",
      paramLabel = "SELECTOR",
      description = "Set lastmod only by changes in these elements (a CSS selector).")
  private List<String> content = new ArrayList<>();

  @Option(
      names = "--ignore-content",
      paramLabel = "SELECTOR",
      description = "Ignore changes in these elements when setting lastmod.")
  private List<String> ignoreContent = new ArrayList<>();

  @Option(names = "--max-pages", paramLabel = "N", description = "Fetch exactly the first N URLs.")
  private @Nullable Integer maxPages;

  @Option(
      names = "--max-depth",
      paramLabel = "N",
      description = "Fetch only pages within N clicks of the start or a seed.")
  private @Nullable Integer maxDepth;

  @Option(names = "--ignore-robots", description = "Disregard robots.txt. For the site's owner.")
  private boolean ignoreRobots;

  @Option(
      names = "--staging",
      description =
          "Disregard a Disallow: / and a noindex or nofollow that a staging host puts on every page.")
  private boolean staging;

  @Option(
      names = "--follow-nofollow",
      description = "Follow nofollow links too. For the site's owner.")
  private boolean followNofollow;

  @Option(
      names = "--no-trap-detection",
      description = "Fetch and list what looks like a trap, a view, a copy or a session id.")
  private boolean noTrapDetection;

  @Option(
      names = "--render",
      description = "Load pages in Chromium or Chrome, for sites built with JavaScript.")
  private boolean render;

  @Option(
      names = "--render-auto",
      description = "Like --render, but only for the pages that need it.")
  private boolean renderAuto;

  @Option(
      names = "--no-render",
      description = "Use no browser, even if the start page has scripts and no links.")
  private boolean noRender;

  @Option(
      names = "--render-wait",
      paramLabel = "SELECTOR",
      description = "A page is ready when this appears. Default: when the network is quiet.")
  private @Nullable String renderWait;

  @Option(
      names = "--browser",
      paramLabel = "PROGRAM|URL",
      description = "The browser's program, or a Selenium Grid. Default: found on PATH.")
  private @Nullable String browser;

  @Mixin private SeedFlags seeds;
  @Mixin private HttpFlags http;

  public CrawlOptions.Builder toBuilder(Map<String, String> environment) {
    if (start == null) {
      throw new UsageException(
          OptionNames.of(Setting.START),
          "Give the site's address, as in: sitewalk https://example.com");
    }
    CrawlOptions.Builder options =
        startFrom(start)
            .seeds(seeds.toOptions())
            .http(http.toOptions(environment))
            .siteSitemap(seeds.siteSitemap())
            .ignoreRobots(ignoreRobots)
            .staging(staging)
            .followNofollow(followNofollow)
            .detectTraps(!noTrapDetection);

    Optional.ofNullable(maxPages).ifPresent(options::maxPages);
    Optional.ofNullable(maxDepth).ifPresent(options::maxDepth);
    chooseBrowser(options, environment);
    include.forEach(options::include);
    exclude.forEach(options::exclude);
    unlist.forEach(options::unlist);
    keep.forEach(options::keep);
    stripParams.forEach(name -> options.stripParam(name.strip()));
    keepParams.forEach(name -> options.keepParam(name.strip()));
    content.forEach(options::content);
    ignoreContent.forEach(options::ignoreContent);
    return options;
  }

  private void chooseBrowser(CrawlOptions.Builder options, Map<String, String> environment) {
    if (noRender && (render || renderAuto)) {
      throw new UsageException(
          "--no-render", "--no-render cannot be used with --render or --render-auto.");
    }
    if (renderWait != null && !render && !renderAuto) {
      throw new UsageException(
          "--render-wait", "--render-wait works only with --render or --render-auto.");
    }
    if (noRender) {
      options.noRender();
      return;
    }
    RenderOptions how = new RenderOptions(browser(environment), renderWait);
    if (render) {
      options.render(how);
    } else if (renderAuto) {
      options.renderAuto(how);
    } else {
      options.renderIfNeeded(how);
    }
  }

  public @Nullable String browser(Map<String, String> environment) {
    return browser == null ? null : Secrets.expand("--browser", browser, environment);
  }

  public HttpOptions http(Map<String, String> environment) {
    return http.toOptions(environment);
  }

  /** Returns the address that requests go to. */
  public Optional<Address> address() {
    return Optional.ofNullable(start)
        .map(typed -> Address.of(startFrom(typed).build().start(), Setting.START));
  }

  private CrawlOptions.Builder startFrom(String typed) {
    if (FolderOrUrl.isFolder(typed, OptionNames.of(Setting.START), publicUrl != null)) {
      if (publicUrl == null) {
        throw new UsageException(
            OptionNames.of(Setting.START),
            typed
                + " is a folder; say where it will be published, as in --public-url https://example.com.");
      }
      return CrawlOptions.fromFolder(Path.of(typed), publicUrl);
    }

    return publicUrl == null
        ? CrawlOptions.from(typed)
        : CrawlOptions.from(typed).publicUrl(publicUrl);
  }
}
