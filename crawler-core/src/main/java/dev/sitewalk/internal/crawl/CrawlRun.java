package dev.sitewalk.internal.crawl;

import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.graph.LinkGraph;
import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.history.PublicationLog;
import dev.sitewalk.internal.order.Frontiers;
import dev.sitewalk.internal.publish.OtherSitemaps;
import dev.sitewalk.internal.seed.FolderFiles;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.Message;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run against one site, from its start page to its last request. */
final class CrawlRun {
  private final RunParts parts;

  /**
   * What a run is given.
   *
   * @param target where its sitemap will go, if that is known
   * @param noBrowser why a browser that the start page calls for could not be started
   */
  record Setup(
      CrawlOptions options,
      CrawlListener listener,
      @Nullable SitemapOptions target,
      @Nullable Message noBrowser) {
    Setup with(CrawlOptions.Builder other) {
      return new Setup(other.build(), listener, target, noBrowser);
    }

    Setup withoutBrowser(Message why) {
      return new Setup(options.toBuilder().noRender().build(), listener, target, why);
    }
  }

  /** Gives the ids of the pages that a baseline is known to have. */
  interface Seeding {
    IntStream pages(RunParts parts) throws InterruptedException;
  }

  private CrawlRun(RunParts parts) {
    this.parts = parts;
  }

  /**
   * Fetches robots.txt and the start page, and reads the seeds. Nothing is committed if any of that
   * fails.
   */
  static CrawlRun begin(Setup setup, SiteState state, Pipeline pipeline)
      throws InterruptedException {
    CrawlOptions options = setup.options();
    RunParts parts =
        new RunParts(setup, state, pipeline, store -> Opening.of(options, state, store, pipeline));
    Start start = parts.opening.start();
    start.visits().forEach(visit -> parts.reviews.begin(parts.recorder.record(visit)));
    if (setup.target() != null) {
      OtherSitemaps.check(options, setup.target(), parts.rules.site());
    }
    parts.seeds.read(options.seedUrls());
    parts.seeds.read(options.seeds(), parts.rules.robots(), pipeline);
    parts.siteSitemaps.read(
        parts.rules.robots(), setup.target(), new PublicationLog(state).fileNames());
    if (pipeline.folder() != null) {
      parts
          .seeds
          .set()
          .addFiles(
              new FolderFiles(
                  pipeline.folder(),
                  parts.store,
                  parts.visitor.reader().parser(),
                  parts.siteSitemaps.coveredFolders(),
                  options.render() != null));
    }
    CrawlRun run = new CrawlRun(parts);
    run.announce();
    parts.checkpoint.commit();
    return run;
  }

  /** Begins a run that has no start page, only these URLs of an origin as its seeds. */
  static CrawlRun ofUrls(
      Setup setup, SiteState state, Pipeline pipeline, PageUrl root, Stream<PageUrl> urls)
      throws InterruptedException {
    RunParts parts =
        new RunParts(
            setup,
            state,
            pipeline,
            store -> Opening.ofOrigin(setup.options(), state, store, pipeline, root));
    urls.forEach(parts.seeds::add);
    return new CrawlRun(parts);
  }

  /** Adds seeds to a run that has begun. */
  void seed(Seeding seeding) throws InterruptedException {
    parts.siteSitemaps.offer(seeding.pages(parts));
  }

  /**
   * The end of a crawl.
   *
   * @param sweep for {@link RunLog.Current#sweep} in the next run
   */
  record Crawled(LinkGraphWalk walk, int sweep) {}

  /**
   * In which order to crawl.
   *
   * @param drivenByWalk whether it is the order of the {@link LinkGraphWalk}, so that the walk can
   *     drive the crawl with no frontier
   */
  record Order(Supplier<? extends Frontier> frontiers, boolean drivenByWalk) {}

  /**
   * Crawls in an order. If the last run's time ran out, this one first goes on with the pages that
   * have waited longest, and turns to the others only if time is left.
   */
  Crawled crawl(Order order) throws InterruptedException {
    if (parts.run.sweep() != 0 && parts.options.maxTime() != null) {
      LinkGraphWalk walk = crawl(order, parts.run.sweep());
      if (parts.time.hasPutOff()) {
        return new Crawled(walk, parts.time.isWorthGoingOn() ? parts.run.sweep() : 0);
      }
    }
    return new Crawled(
        crawl(order, parts.run.number()), parts.time.isWorthGoingOn() ? parts.run.number() : 0);
  }

  /** Fetches what each of several strategies would, each URL once. */
  Crawled crawlEach(List<Strategy> strategies) throws InterruptedException {
    if (parts.options.maxPages() == CrawlOptions.UNLIMITED) {
      return crawl(orderOf(Strategy.BFS));
    }
    for (Strategy strategy : strategies) {
      crawl(orderOf(strategy), parts.run.number());
    }
    return new Crawled(parts.graph.walk(parts.store.visited()::get), 0);
  }

  Order orderOf(Strategy strategy) {
    return new Order(
        () -> Frontiers.of(strategy, parts.store, parts.options.maxPages()),
        strategy == Strategy.BFS && parts.options.maxPages() == CrawlOptions.UNLIMITED);
  }

  Conclusion conclude(LinkGraphWalk walk) throws InterruptedException {
    return Conclusion.of(parts, walk);
  }

  LinkGraph graph() {
    return parts.graph;
  }

  /**
   * Goes round until no review takes an answer back. Each round replays what the earlier ones have
   * stored.
   */
  private LinkGraphWalk crawl(Order order, int freshFrom) throws InterruptedException {
    while (true) {
      LinkGraphWalk walk =
          order.drivenByWalk() ? loop(new WalkScheduler(parts.graph), freshFrom) : null;
      if (!order.drivenByWalk() || (walk != null && walk.missing().anyMatch(this::canVisit))) {
        walk =
            loop(
                new FrontierScheduler(parts.graph, order.frontiers().get(), parts.graph.budget()),
                freshFrom);
      }
      if (walk == null) {
        parts.reviews.afterInterruption();
      } else if (!parts.reviews.afterRound(walk.verdicts())) {
        return walk;
      }
    }
  }

  private boolean canVisit(int id) {
    return !parts.time.isUp() || parts.store.row(id).record() != null;
  }

  private @Nullable LinkGraphWalk loop(Scheduler scheduler, int freshFrom)
      throws InterruptedException {
    try (Workers workers =
        new Workers(
            Workers.count(parts.options),
            row -> parts.soft404s.check(parts.visitor.visit(row)),
            parts.pipeline::cancelAll)) {
      return new CrawlLoop(
              scheduler,
              new ReorderBuffer(parts.store, parts.options, scheduler),
              row -> parts.refetch.needsRequest(row, freshFrom),
              workers,
              parts.recorder,
              parts.reviews,
              parts.time,
              new Progress(parts.listener, parts.checkpoint, parts.pipeline.waits()))
          .run();
    }
  }

  private void announce() {
    if (parts.run.resumed()) {
      parts.listener.onNotice(
          Message.of("Resuming the unfinished crawl of ", parts.rules.site().root(), "."));
    }
    CrawlDelayNotice.of(parts.graph, parts.rules.robots(), parts.opening.start().page())
        .ifPresent(parts.listener::onNotice);
  }
}
