package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.internal.dates.DateReview;
import dev.sitewalk.internal.fetch.BuildFolder;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.graph.LinkGraph;
import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.ScopeCache;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.history.ChangeLog;
import dev.sitewalk.internal.history.PublicationLog;
import dev.sitewalk.internal.history.RunLog;
import dev.sitewalk.internal.insight.Changes;
import dev.sitewalk.internal.insight.FindingHistory;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.listing.KindVerdicts;
import dev.sitewalk.internal.listing.Lister;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Observations;
import dev.sitewalk.internal.listing.PageClassifier;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.listing.SiteRules;
import dev.sitewalk.internal.notfound.Probe;
import dev.sitewalk.internal.notfound.Soft404s;
import dev.sitewalk.internal.order.Frontiers;
import dev.sitewalk.internal.record.FormerAddresses;
import dev.sitewalk.internal.record.Merger;
import dev.sitewalk.internal.record.Recorder;
import dev.sitewalk.internal.seed.SeedLoader;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.visit.Visitor;
import dev.sitewalk.internal.wall.Walls;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.Message;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run against one site, from its start page on: the parts that a {@link CrawlLoop} works with,
 * wired together.
 */
final class CrawlRun {
  private final CrawlOptions options;
  private final CrawlListener listener;
  private final Pipeline pipeline;
  private final RunLog.Current run;
  private final TimeLimit time;
  private final Opening opening;
  private final SiteRules rules;
  private final CrawlStore store;
  private final Checkpoint checkpoint;
  private final Visitor visitor;
  private final Soft404s soft404s;
  private final Recorder recorder;
  private final RefetchPolicy refetch;
  private final FormerAddresses former;
  private final PageClassifier classifier;
  private final Bucket lastRun;
  private @Nullable DateReview dates;
  private final Reviews reviews;
  private final SeedLoader seeds;
  private final LinkGraph graph;
  private final PublicationLog.@Nullable Entry baseline;

  /**
   * What a run is given.
   *
   * @param target where its sitemap will go, if that is known
   */
  record Setup(CrawlOptions options, CrawlListener listener, @Nullable SitemapOptions target) {}

  /** Makes a run's first requests. */
  private interface Opener {
    Opening open(CrawlStore store) throws InterruptedException;
  }

  private CrawlRun(Setup setup, SiteState state, Pipeline pipeline, Opener opener)
      throws InterruptedException {
    this.options = setup.options();
    this.listener = setup.listener();
    this.pipeline = pipeline;
    run = new RunLog(state).begin(CrawlSettings.of(options), options.clock().instant());
    store = state.asOf(run.number());
    opening = opener.open(store);
    Start start = opening.start();
    time = new TimeLimit(pipeline.waits(), listener);
    rules = opening.rules();
    checkpoint = new Checkpoint(state, run.number(), options.clock());
    baseline = new PublicationLog(state).baseline(setup.target(), rules).orElse(null);
    ScopeCache scope = new ScopeCache(store, rules.scope());
    start.ids().forEach(scope::admit);
    visitor = new Visitor(pipeline, options, start.root(), opening.learned());
    soft404s = new Soft404s(opening.profile().probe(), opening.checks());
    Results results = new Results(state);
    former =
        new FormerAddresses(
            store.before(),
            start.root(),
            results.runs().stream().map(earlier -> results.rules(earlier).site().root()));
    recorder =
        new Recorder(
            store,
            new Merger(
                store,
                visitor,
                scope,
                opening.profile(),
                soft404s,
                opening.listedBefore(),
                former,
                options.force()),
            listener);
    refetch =
        new RefetchPolicy(
            options,
            recorder,
            visitor,
            options.adaptive() ? new RevisitPolicy(run.gap()) : null,
            options.adaptive() ? results.markedInAny(Mark.HUB) : new BitSet());
    lastRun = results.profile(new RunLog(state).accepted());
    reviews = new Reviews(setup, store, visitor, recorder, opening, pipeline);
    seeds = new SeedLoader(store, rules.site());
    classifier =
        new PageClassifier(rules, scope, run.number(), baseline == null ? 0 : baseline.run());
    graph = new LinkGraph(store, scope, options, start.ids(), seeds.seeds(), classifier);
  }

  /**
   * Fetches robots.txt and the start page, and reads the seeds. Nothing is committed if any of that
   * fails.
   */
  static CrawlRun begin(Setup setup, SiteState state, Pipeline pipeline)
      throws InterruptedException {
    CrawlOptions options = setup.options();
    CrawlRun run =
        new CrawlRun(setup, state, pipeline, store -> Opening.of(options, state, store, pipeline));
    Start start = run.opening.start();
    start.visits().forEach(visit -> run.reviews.begin(run.recorder.record(visit)));
    run.seeds.read(options.seeds(), run.rules.robots(), pipeline);
    BuildFolder folder = pipeline.folder();
    if (folder != null) {
      folder.forEachPage(run.seeds::add);
    }
    run.announce();
    run.checkpoint.commit();
    return run;
  }

  /** Begins a run that has no start page, only these URLs of an origin as its seeds. */
  static CrawlRun ofUrls(
      Setup setup, SiteState state, Pipeline pipeline, PageUrl root, Stream<PageUrl> urls)
      throws InterruptedException {
    CrawlRun run =
        new CrawlRun(
            setup,
            state,
            pipeline,
            store -> Opening.ofOrigin(setup.options(), state, store, pipeline, root));
    urls.forEach(run.seeds::add);
    return run;
  }

  /**
   * The end of a crawl.
   *
   * @param sweep for {@link RunLog.Current#sweep} in the next run
   */
  record Crawled(LinkGraphWalk walk, int sweep) {}

  /**
   * Crawls in a frontier's order. If the last run's time ran out, this one first goes on with the
   * pages that have waited longest, and turns to the others only if time is left.
   */
  Crawled crawl(Supplier<? extends Frontier> frontiers) throws InterruptedException {
    if (run.sweep() != 0 && options.maxTime() != null) {
      LinkGraphWalk walk = crawl(frontiers, run.sweep());
      if (time.hasPutOff()) {
        return new Crawled(walk, time.isWorthGoingOn() ? run.sweep() : 0);
      }
    }
    return new Crawled(crawl(frontiers, run.number()), time.isWorthGoingOn() ? run.number() : 0);
  }

  /** Fetches what each of several strategies would, each URL once. */
  Crawled crawlEach(List<Strategy> strategies) throws InterruptedException {
    if (options.maxPages() == CrawlOptions.UNLIMITED) {
      return crawl(() -> frontier(Strategy.BFS));
    }
    for (Strategy strategy : strategies) {
      crawl(() -> frontier(strategy), run.number());
    }
    return new Crawled(graph.walk(store.visited()::get), 0);
  }

  Frontier frontier(Strategy strategy) {
    return Frontiers.of(strategy, store, options.maxPages());
  }

  /** Turns the final walk into a listing. */
  Listing list(LinkGraphWalk walk) throws InterruptedException {
    Verdicts verdicts = walk.verdicts();
    dates =
        new DateReview(
            store,
            former,
            recorder,
            options.folder() == null ? opening.checks() : null,
            walk,
            lastRun);
    dates.review(row -> classifier.markDate(row, verdicts));
    IntColumn published = baseline == null ? new IntColumn() : baseline.listed();
    Lister.Departed departed =
        new Departures(graph, opening.checks(), soft404s, recorder, pipeline)
            .ask(published, verdicts);
    Probe probe = opening.profile().probe();
    seeds.fromSitemaps().stream().forEach(id -> verdicts.markIf(id, Mark.IN_OLD_SITEMAP, true));
    KindVerdicts kinds = new KindVerdicts(walk, store, rules);
    Listing draft =
        new Listing(
            store,
            rules,
            verdicts,
            new Observations(
                List.of(),
                kinds.traps(),
                kinds.views(),
                Walls.of(store, verdicts, rules.site(), pipeline.robots().wall()),
                Map.of()),
            options.clock().instant().truncatedTo(ChronoUnit.SECONDS),
            new IntColumn());
    Lister.complete(
        draft,
        new Lister.Context(
            published,
            probe.target(),
            walk,
            probe.isRandomStart(),
            probe.answer() == null ? 0 : probe.answer().status(),
            departed));
    Listing counted = draft.withKinds(kinds.count());
    return counted.withNotes(
        RunNotes.of(
            counted, opening, dates, pipeline.cookies(), seeds.warnings(), time.hasPutOff()));
  }

  /** Stores a listing as this run's result, with what was learned of the site. */
  void save(SiteState state, Listing listing) {
    Results results = new Results(state);
    results.save(listing);
    new FindingHistory(state, listing).record(Set.of());
    if (options.audit() && baseline != null) {
      new ChangeLog(state).put(run.number(), Changes.of(listing));
    }
    requireNonNull(dates).save(results.profile(run.number()));
    opening
        .memoryAfter(listing.observations().walls(), listing.finished())
        .save(results.profile(run.number()));
  }

  LinkGraph graph() {
    return graph;
  }

  /**
   * Goes round until no review takes an answer back. Each round replays what the earlier ones have
   * stored.
   */
  private LinkGraphWalk crawl(Supplier<? extends Frontier> frontiers, int freshFrom)
      throws InterruptedException {
    while (true) {
      LinkGraphWalk walk = loop(frontiers.get(), freshFrom);
      if (walk == null) {
        reviews.afterInterruption();
      } else if (!reviews.afterRound(walk.verdicts())) {
        return walk;
      }
    }
  }

  private @Nullable LinkGraphWalk loop(Frontier frontier, int freshFrom)
      throws InterruptedException {
    Scheduler scheduler = new Scheduler(graph, frontier, graph.budget());
    try (Workers workers =
        new Workers(
            Workers.count(options),
            row -> soft404s.check(visitor.visit(row)),
            pipeline::cancelAll)) {
      return new CrawlLoop(
              scheduler,
              new ReorderBuffer(store, options, scheduler),
              row -> refetch.needsRequest(row, freshFrom),
              workers,
              recorder,
              reviews,
              time,
              new Progress(listener, checkpoint, pipeline.waits()))
          .run();
    }
  }

  private void announce() {
    if (run.resumed()) {
      listener.onNotice(Message.of("Resuming the unfinished crawl of ", rules.site().root(), "."));
    }
    CrawlDelayNotice.of(graph, rules.robots(), opening.start().page())
        .ifPresent(listener::onNotice);
  }
}
