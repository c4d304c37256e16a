package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.graph.Survey;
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
    CrawlListener listener = new OneAtATime(anyListener);
    try (CrawlStore store = CrawlStore.temporary();
        Pipeline pipeline = new Pipeline(options, listener::onNotice)) {
      Session session = new Session(options, store, pipeline, listener);
      user.accept(session.compare(session.list(fetch(session, options, strategies)), strategies));
    }
  }

  private static Survey fetch(Session session, CrawlOptions options, List<Strategy> strategies)
      throws InterruptedException {
    if (options.maxPages() == CrawlOptions.UNLIMITED) {
      return session.crawl(Frontiers.of(Strategy.BFS, session.store(), options.maxPages()));
    }
    for (Strategy strategy : strategies) {
      session.crawl(Frontiers.of(strategy, session.store(), options.maxPages()));
    }
    BitSet fetched = new BitSet();
    session.store().forEachPageId(fetched::set);
    return session.survey(fetched::get);
  }
}
