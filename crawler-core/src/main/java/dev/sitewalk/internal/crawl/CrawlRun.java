package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.internal.fetch.BuildFolder;
import dev.sitewalk.internal.fetch.Fetcher;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.graph.LinkFollower;
import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.ScopeCache;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.insight.Comparison;
import dev.sitewalk.internal.listing.Lister;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.PageClassifier;
import dev.sitewalk.internal.listing.PublicationLog;
import dev.sitewalk.internal.listing.SiteRules;
import dev.sitewalk.internal.page.PageParser;
import dev.sitewalk.internal.seed.SeedLoader;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.CrawlListener;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * One run against one site, from its start page on: the parts that a {@link CrawlLoop} works with,
 * wired together.
 */
final class CrawlRun {
  private final CrawlOptions options;
  private final CrawlStore store;
  private final Pipeline pipeline;
  private final CrawlListener listener;
  private final RunLog log;

  private final Start start;
  private final SiteRules rules;
  private final ScopeCache scopeCache;
  private final PageReader reader;
  private final Recorder recorder;
  private final PageClassifier classifier;
  private final SeedLoader seedLoader;
  private final RefetchPolicy refetchPolicy;

  /** Fetches robots.txt and the start page. Nothing is committed if either fails. */
  CrawlRun(CrawlOptions options, CrawlStore store, Pipeline pipeline, CrawlListener listener)
      throws InterruptedException {
    this.options = options;
    this.store = store;
    this.pipeline = pipeline;
    this.listener = listener;
    Instant began = options.clock().instant();
    this.log = new RunLog(store, options);
    this.start = Start.find(options, store, root -> reader(options, pipeline, root));
    this.rules = SiteRules.of(options, start.root(), pipeline.robots().of(start.root()));
    this.scopeCache = new ScopeCache(store, rules.scope());
    this.reader = reader(options, pipeline, start.root());
    this.recorder = new Recorder(store, reader, scopeCache, log.run(), rules.scope().loggedIn());
    this.classifier =
        new PageClassifier(rules, scopeCache, log.run(), new PublicationLog(store).next());
    this.refetchPolicy = new RefetchPolicy(options, began, log.gap(), store, recorder, reader);
    roots().forEach(scopeCache::admit);
    start.visits().forEach(this::record);
    this.seedLoader = new SeedLoader(store, rules.site());
    seedLoader.read(options.seeds(), rules.robots(), pipeline.unguarded());
    BuildFolder folder = pipeline.folder();
    if (folder != null) {
      folder.forEachPage(seedLoader::add);
    }
    announce();
  }

  /** Crawls in a frontier's order, and returns the final walk. */
  LinkGraphWalk crawl(Frontier frontier) throws InterruptedException {
    int concurrency = options.http().concurrency();
    // The start page has been fetched, even if its redirects alone were more than the budget.
    Scheduler scheduler =
        new Scheduler(
            store, frontier, follower(), Math.max(options.maxPages(), start.visits().size()));
    try (Workers workers = new Workers(concurrency, reader, pipeline::cancelAll)) {
      return new CrawlLoop(
              this, scheduler, workers, concurrency, options.maxPages() != CrawlOptions.UNLIMITED)
          .run();
    }
  }

  /** Replays strategies over a listing's fetched pages. Makes no request. */
  Comparison compare(Listing listing, List<Strategy> strategies) {
    return new Comparison(
        listing,
        strategies.stream()
            .map(strategy -> Replay.of(this, strategy, listing.verdicts(), options.maxPages()))
            .toList());
  }

  /** Gives a drained scheduler what its walk has missed, and returns whether there was anything. */
  boolean refill(Scheduler scheduler, BitSet visited) {
    return scheduler.offerRoots(seeds()) || scheduler.offerMissing(walk(visited::get));
  }

  /** Turns the final walk into a stored listing. */
  Listing list(LinkGraphWalk walk) {
    Verdicts verdicts = walk.verdicts();
    seedLoader.fromSitemaps().stream()
        .forEach(id -> verdicts.markIf(id, Mark.IN_OLD_SITEMAP, true));
    return Lister.list(store, rules, walk, seedLoader.warnings());
  }

  /** Returns the seeds that may be fetched. */
  IntStream seeds() {
    return seedLoader.seeds().stream().filter(id -> scopeCache.refusal(id) == null);
  }

  CrawlStore store() {
    return store;
  }

  CrawlListener listener() {
    return listener;
  }

  Fetcher fetcher() {
    return pipeline.unguarded();
  }

  RunLog log() {
    return log;
  }

  PageUrl startPage() {
    return start.page();
  }

  IntStream roots() {
    return start.visits().stream().mapToInt(visit -> visit.before().id());
  }

  RefetchPolicy refetchPolicy() {
    return refetchPolicy;
  }

  Row record(Visit visit) {
    Row row = recorder.record(visit);
    listener.onFetched(row.url().toString(), visit.result().status());
    return row;
  }

  LinkGraphWalk walk(IntPredicate visited) {
    commit();
    LinkGraphWalk walk = new LinkGraphWalk(store, follower(), visited, classifier);
    roots().forEach(walk::addRoot);
    if (seedLoader.seeds().isEmpty()) {
      return walk.walk();
    }
    // In URL order, since ids follow the timing of earlier crawls.
    store.forEachByUrl(
        seedLoader.seeds()::get, seed -> walk.addSeed(seed.id(), scopeCache.refusal(seed.id())));
    return walk.walk()
        .withDepthsFrom(
            roots(), new LinkFollower(store, scopeCache, CrawlOptions.UNLIMITED, false));
  }

  void commit() {
    log.touch();
    store.commit();
  }

  LinkFollower follower() {
    return new LinkFollower(store, scopeCache, options.maxDepth(), options.detectTraps());
  }

  private static PageReader reader(CrawlOptions options, Pipeline pipeline, PageUrl root) {
    Site site = new Site(root, options.publicUrl(), options.stripParams());
    return new PageReader(
        pipeline,
        new PageParser(site, !options.credentials().isEmpty(), options.extensions()),
        options);
  }

  private void announce() {
    if (log.resumed()) {
      listener.onNotice("Resuming the unfinished crawl of " + start.root() + ".");
    }
    Duration delay = rules.robots().crawlDelay();
    if (!options.ignoreRobots() && options.folder() == null && delay.toSeconds() >= 1) {
      Links links = requireNonNull(store.row(store.find(start.page())).record()).links();
      long pages =
          IntStream.range(0, links.size())
              .filter(i -> scopeCache.refusal(links.target(i)) == null)
              .count();
      listener.onNotice(
          "robots.txt asks for a Crawl-delay of "
              + Words.duration(delay)
              + ": the start page's "
              + Words.count(pages, "link")
              + " will take "
              + Words.duration(delay.multipliedBy(pages))
              + ", and every 1,000 pages "
              + Words.duration(delay.multipliedBy(1000))
              + ". If the site is yours, --ignore-robots with --delay sets your own pace.");
    }
  }
}
