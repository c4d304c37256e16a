package dev.sitewalk;

import dev.sitewalk.internal.crawl.FinishedCrawl;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.Summary;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.sitemap.SitemapOptions;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * The result of a crawl. It holds the site's state open and locked until closed. For one thread.
 */
public final class Crawl implements AutoCloseable {
  private final FinishedCrawl crawl;

  Crawl(FinishedCrawl crawl) {
    this.crawl = crawl;
  }

  /** Returns the crawl in numbers. */
  public Summary summary() {
    return crawl.listing().summarise();
  }

  /** Streams every URL that the crawl met, listed or not, in URL order. */
  public void forEachPage(Consumer<Page> action) {
    crawl.listing().forEachPage(action);
  }

  /**
   * Publishes {@code sitemap.xml} in a folder, or under a file name that ends in {@code .xml} or
   * {@code .xml.gz}.
   */
  public Publication writeSitemap(Path folderOrFile) {
    return writeSitemap(SitemapOptions.at(folderOrFile));
  }

  /**
   * Publishes the sitemap.
   *
   * @throws CrawlException if nothing is listable, the files cannot be written, or the sitemap that
   *     is there would lose over half of its URLs
   */
  public Publication writeSitemap(SitemapOptions options) {
    return crawl.publish(options, false);
  }

  /** Publishes the sitemap however many URLs the old one loses. */
  public Publication forceSitemap(SitemapOptions options) {
    return crawl.publish(options, true);
  }

  @Override
  public void close() {
    crawl.close();
  }
}
