package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.graph.LinkGraph;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.ScopeCache;
import dev.sitewalk.internal.history.PublicationLog;
import dev.sitewalk.internal.history.RunLog;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.listing.PageClassifier;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.listing.SiteRules;
import dev.sitewalk.internal.notfound.Soft404s;
import dev.sitewalk.internal.record.FormerAddresses;
import dev.sitewalk.internal.record.Merger;
import dev.sitewalk.internal.record.Recorder;
import dev.sitewalk.internal.record.SiteWideRobots;
import dev.sitewalk.internal.seed.SeedLoader;
import dev.sitewalk.internal.seed.SiteSitemaps;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.visit.Visitor;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.text.Message;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The parts of one run against one site, wired together. */
final class RunParts {
  final CrawlRun.Setup setup;
  final CrawlOptions options;
  final CrawlListener listener;
  final Pipeline pipeline;
  final RunLog.Current run;
  final TimeLimit time;
  final Opening opening;
  final SiteRules rules;
  final CrawlStore store;
  final Checkpoint checkpoint;
  final Visitor visitor;
  final Soft404s soft404s;
  final Recorder recorder;
  final RefetchPolicy refetch;
  final FormerAddresses former;
  final PageClassifier classifier;
  final Results results;
  final Bucket lastRun;
  final Reviews reviews;
  final SeedLoader seeds;
  final SiteSitemaps siteSitemaps;
  final @Nullable Message noBrowser;
  final LinkGraph graph;

  /** The publication that changes are counted against. */
  final PublicationLog.@Nullable Entry published;

  /** Makes a run's first requests. */
  interface Opener {
    Opening open(CrawlStore store) throws InterruptedException;
  }

  RunParts(CrawlRun.Setup setup, SiteState state, Pipeline pipeline, Opener opener)
      throws InterruptedException {
    this.setup = setup;
    this.options = setup.options();
    this.listener = setup.listener();
    this.pipeline = pipeline;
    this.noBrowser = setup.noBrowser();
    run = new RunLog(state).begin(CrawlSettings.of(options), options.clock().instant());
    store = state.asOf(run.number());
    opening = opener.open(store);
    Start start = opening.start();
    time = new TimeLimit(pipeline.waits(), listener);
    rules = opening.rules();
    checkpoint = new Checkpoint(state, run.number(), options.clock());
    published = new PublicationLog(state).baseline(setup.target(), rules).orElse(null);
    ScopeCache scope = new ScopeCache(store, rules.scope());
    start.ids().forEach(scope::admit);
    visitor = new Visitor(pipeline, options, start.root(), opening.learned());
    soft404s = new Soft404s(opening.profile().probe(), opening.checks());
    results = new Results(state);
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
                options.staging() && start.page() != null
                    ? SiteWideRobots.of(start.last())
                    : SiteWideRobots.NONE,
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
    siteSitemaps = new SiteSitemaps(store, rules.scope(), options, pipeline, seeds.set(), lastRun);
    classifier =
        new PageClassifier(rules, scope, run.number(), published == null ? 0 : published.run());
    graph = new LinkGraph(store, scope, options, start.ids(), seeds.set(), classifier);
  }
}
