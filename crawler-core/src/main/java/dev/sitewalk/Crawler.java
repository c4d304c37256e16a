package dev.sitewalk;

import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.internal.crawl.FinishedCrawl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.CrawlListener;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Crawls a site.
 *
 * <pre>{@code
 * try (Crawl crawl = Crawler.of(CrawlOptions.from("https://example.com/").build()).run()) {
 *   crawl.writeSitemap(Path.of("public"));
 * }
 * }</pre>
 *
 * <p>A crawler is immutable. Running it again is a recrawl.
 */
public final class Crawler {
  private final CrawlOptions options;
  private final @Nullable Supplier<? extends Frontier> frontiers;
  private final CrawlListener listener;

  private Crawler(
      CrawlOptions options,
      @Nullable Supplier<? extends Frontier> frontiers,
      CrawlListener listener) {
    this.options = options;
    this.frontiers = frontiers;
    this.listener = listener;
  }

  /** Returns a crawler with these settings. */
  public static Crawler of(CrawlOptions options) {
    return new Crawler(options, null, new CrawlListener() {});
  }

  /** Returns a crawler that takes its order from a frontier of yours, made anew for each run. */
  public Crawler withFrontier(Supplier<? extends Frontier> frontiers) {
    return new Crawler(options, frontiers, listener);
  }

  /** Returns a crawler that reports to this listener. */
  public Crawler withListener(CrawlListener listener) {
    return new Crawler(options, frontiers, listener);
  }

  /**
   * Crawls the site, resuming an interrupted crawl if there is one. The caller closes the result.
   *
   * @throws CrawlException if the start page, robots.txt or the state cannot be had, or the site
   *     goes down
   * @throws java.util.concurrent.CancellationException if this thread is interrupted
   */
  public Crawl run() {
    return new Crawl(
        FinishedCrawl.run(options, frontiers == null ? null : frontiers.get(), listener));
  }
}
