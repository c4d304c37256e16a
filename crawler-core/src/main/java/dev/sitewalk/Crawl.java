package dev.sitewalk;

import dev.sitewalk.compare.Comparison;
import dev.sitewalk.internal.crawl.FinishedCrawl;
import dev.sitewalk.internal.insight.LazyList;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Destination;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.PageFilter;
import dev.sitewalk.result.Summary;
import dev.sitewalk.result.Upload;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.Message;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The result of a crawl. It holds the site's state open and locked until closed. For one thread.
 *
 * <p>The crawl takes effect when a sitemap of it is published, or else on closing. If publishing
 * was tried and never succeeded, it changes no date, no history and nothing that search engines
 * would be told.
 */
public final class Crawl implements AutoCloseable {
  private final FinishedCrawl crawl;

  private final RunResult result;

  private final Instant began;

  Crawl(Instant began, FinishedCrawl crawl) {
    this.began = began;
    this.crawl = crawl;
    this.result = new RunResult(crawl.state(), crawl.listing());
  }

  /** Returns all that the crawl found. */
  public RunResult result() {
    return result;
  }

  /**
   * Returns when this call took the run up, which for a resumed run is later than its beginning.
   */
  public Instant began() {
    return began;
  }

  /** Replays strategies over the pages that were fetched. Makes no request. */
  public Comparison compare(List<Strategy> strategies) {
    return crawl.compare(strategies);
  }

  /** Returns the crawl in numbers. */
  public Summary summary() {
    return result.summary();
  }

  /** Streams every URL that the crawl met, listed or not, in URL order. */
  public void forEachPage(Consumer<Page> action) {
    result.forEachPage(PageFilter.ALL, details -> action.accept(details.page()));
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

  /**
   * Makes the options' checks, whose findings join the result's. Do this after publishing, since
   * other hosts can be slow. Missing images are then taken out of the sitemap.
   *
   * @return the new publication, if that changed the files
   * @throws CancellationException if this thread is interrupted
   */
  public Optional<Publication> check() {
    return crawl.check();
  }

  /**
   * Uploads the sitemap that was published last: the parts first, and the index last. Files that
   * are there already are not sent again, and only our own stale ones are removed.
   *
   * @throws CrawlException if that fails, or someone else's sitemap there would lose over half of
   *     its URLs and this one was not forced
   */
  public Upload upload(Destination destination) {
    return crawl.upload(destination);
  }

  /**
   * Asks the site for that sitemap and compares. What is wrong joins the result's findings as
   * {@code NOT_LIVE}, and is returned too.
   *
   * @return nothing if it is served from another host than the crawled one and was not {@link
   *     #upload}ed, since that host is then not asked
   */
  public Optional<List<Message>> checkLive() {
    return crawl.checkLive();
  }

  /**
   * Returns the findings of the kinds that the options fail on, the worst kind first. Call {@link
   * #check} before this, and deploy only if the list is empty.
   */
  public List<Finding> findingsToFailOn() {
    CrawlOptions options = crawl.options();
    return Stream.of(Finding.Kind.values())
        .filter(
            kind ->
                options.failOn().contains(kind)
                    || (options.failOnErrors() && kind.severity() == Finding.Severity.ERROR))
        .map(result::findings)
        .reduce(List.of(), LazyList::joined);
  }

  @Override
  public void close() {
    crawl.close();
  }
}
