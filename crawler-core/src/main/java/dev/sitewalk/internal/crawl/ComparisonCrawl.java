package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.insight.Comparison;
import dev.sitewalk.internal.order.Frontiers;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.CrawlListener;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * Fetches what several strategies would, each URL once, into temporary state that no recrawl sees.
 */
public final class ComparisonCrawl {
  private ComparisonCrawl() {}

  /** Compares the strategies, and hands over the result while its state still exists. */
  public static void run(
      CrawlOptions options,
      List<Strategy> strategies,
      CrawlListener anyListener,
      Consumer<Comparison> user)
      throws InterruptedException {
    CrawlListener listener = new SynchronizedListener(anyListener);
    try (CrawlStore store = CrawlStore.temporary();
        Pipeline pipeline = new Pipeline(options, listener::onNotice)) {
      CrawlRun crawlRun = new CrawlRun(options, store, pipeline, listener);
      user.accept(
          crawlRun.compare(crawlRun.list(fetch(crawlRun, options, strategies)), strategies));
    }
  }

  private static LinkGraphWalk fetch(
      CrawlRun crawlRun, CrawlOptions options, List<Strategy> strategies)
      throws InterruptedException {
    if (options.maxPages() == CrawlOptions.UNLIMITED) {
      return crawlRun.crawl(Frontiers.of(Strategy.BFS, crawlRun.store(), options.maxPages()));
    }
    for (Strategy strategy : strategies) {
      crawlRun.crawl(Frontiers.of(strategy, crawlRun.store(), options.maxPages()));
    }
    BitSet fetched = new BitSet();
    crawlRun.store().forEachPageId(fetched::set);
    return crawlRun.walk(fetched::get);
  }
}
