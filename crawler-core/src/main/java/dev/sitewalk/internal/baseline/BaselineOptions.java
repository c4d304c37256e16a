package dev.sitewalk.internal.baseline;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.Baseline;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.HttpOptions;
import java.nio.file.Path;
import java.util.Optional;

/**
 * How a baseline is crawled: by the crawl's own rules, but with none of its logins, seeds or
 * checks.
 */
public final class BaselineOptions {
  private BaselineOptions() {}

  /**
   * Returns the options for crawling the baseline. {@code site} is the new site, which will be
   * compared with it.
   */
  public static CrawlOptions.Builder of(CrawlOptions crawl, Site site) {
    Baseline baseline = requireNonNull(crawl.baseline());
    HttpOptions.Builder http = crawl.http().forAnotherSite();
    baseline.credentials().forEach(login -> http.header(login.getKey(), login.getValue()));
    CrawlOptions.Builder options =
        startOf(baseline, site.publicRoot())
            .http(http.build())
            .siteSitemap(false)
            .maxPages(crawl.maxPages())
            .maxDepth(crawl.maxDepth())
            .ignoreRobots(crawl.ignoreRobots())
            .detectTraps(crawl.detectTraps())
            .followNofollow(crawl.followNofollow())
            .extensions(crawl.extensions())
            .force(crawl.force())
            .clock(crawl.clock())
            .timer(crawl.timer())
            .noRender();
    Optional.ofNullable(crawl.renderIfNeeded()).ifPresent(options::renderIfNeeded);
    Optional.ofNullable(crawl.render())
        .ifPresent(crawl.renderAuto() ? options::renderAuto : options::render);
    crawl.include().forEach(options::include);
    crawl.exclude().forEach(options::exclude);
    crawl.unlist().forEach(options::unlist);
    crawl.keep().forEach(options::keep);
    crawl.stripParams().forEach(options::stripParam);
    crawl.keepParams().forEach(options::keepParam);
    crawl.content().forEach(options::content);
    crawl.ignoreContent().forEach(options::ignoreContent);
    return options;
  }

  /**
   * If the baseline's address has no path, it gets the path of the crawled site:
   * https://example.com becomes https://example.com/docs/.
   */
  private static CrawlOptions.Builder startOf(Baseline baseline, PageUrl publicRoot) {
    Path folder = baseline.folder();
    if (folder != null) {
      return CrawlOptions.fromFolder(folder, publicRoot.toString());
    }
    PageUrl typed = PageUrl.ofNormalised(requireNonNull(baseline.url()));
    String start = typed.path().equals("/") ? typed.origin() + publicRoot.path() : typed.toString();
    return SameSite.twins(typed, publicRoot)
        ? CrawlOptions.from(start)
        : CrawlOptions.from(start).publicUrl(publicRoot.toString());
  }
}
