package dev.sitewalk.internal.crawl;

import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.insight.Comparison;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Pruner;
import dev.sitewalk.internal.listing.Publisher;
import dev.sitewalk.internal.order.Frontiers;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.sitemap.SitemapOptions;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * A crawl that has ended, with its state still open and locked: ready to be published or inspected.
 */
public final class FinishedCrawl implements AutoCloseable {
  private final CrawlOptions options;
  private final Listing listing;
  private final CrawlRun crawlRun;
  private final RunLog log;
  private boolean resumable;

  private FinishedCrawl(CrawlOptions options, Listing listing, CrawlRun crawlRun) {
    this.options = options;
    this.listing = listing;
    this.crawlRun = crawlRun;
    this.log = crawlRun.log();
    this.resumable = crawlRun.refetchPolicy().isWorthResuming();
  }

  /**
   * Runs a crawl.
   *
   * @param ownFrontier null for the options' strategy
   * @throws CancellationException if the thread is interrupted; the crawl can then be resumed
   */
  public static FinishedCrawl run(
      CrawlOptions options, @Nullable Frontier ownFrontier, CrawlListener anyListener) {
    CrawlListener listener = new SynchronizedListener(anyListener);
    CrawlStore store =
        CrawlStore.open(CrawlStore.fileFor(options), options.fresh(), listener::onNotice);
    CrawlRun crawlRun = null;
    FinishedCrawl finished = null;
    try (Pipeline pipeline = new Pipeline(options, listener::onNotice)) {
      crawlRun = new CrawlRun(options, store, pipeline, listener);
      crawlRun.commit();
      LinkGraphWalk walk =
          crawl(
              crawlRun,
              ownFrontier != null
                  ? ownFrontier
                  : Frontiers.of(options.strategy(), store, options.maxPages()));
      Listing listing = crawlRun.list(walk);
      crawlRun.commit();
      finished = new FinishedCrawl(options, listing, crawlRun);
      return finished;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      if (crawlRun == null) {
        store.undoOnClose();
      }
      if (finished == null) {
        store.close();
      }
    }
  }

  private static LinkGraphWalk crawl(CrawlRun crawlRun, Frontier frontier)
      throws InterruptedException {
    try {
      return crawlRun.crawl(frontier);
    } catch (InterruptedException | CancellationException e) {
      crawlRun.store().commit();
      throw e;
    }
  }

  public Listing listing() {
    return listing;
  }

  /** Replays every strategy over the pages that were fetched. */
  public Comparison compare() {
    return crawlRun.compare(listing, List.of(Strategy.values()));
  }

  public Publication publish(SitemapOptions sitemap, boolean force) {
    try {
      Publication publication = Publisher.publish(listing, options, sitemap, force);
      // Whatever happens from here on, such as a kill during an upload, the next run is a recrawl.
      if (!resumable) {
        log.finish();
      }
      listing.store().commit();
      return publication;
    } catch (IOException e) {
      // The crawl itself is good, so the next run need not repeat it.
      resumable = true;
      throw CrawlException.ofFile("write the sitemap in", sitemap.folder().toAbsolutePath(), e);
    }
  }

  /** Ends the run, so that the next one is a recrawl, and releases the state. */
  @Override
  public void close() {
    try (CrawlStore store = listing.store()) {
      if (!resumable && !Thread.currentThread().isInterrupted()) {
        log.finish();
        if (log.run() > 1) {
          Pruner.prune(listing, log.run(), options.clock().instant());
        }
      }
      store.commit();
    }
  }
}
