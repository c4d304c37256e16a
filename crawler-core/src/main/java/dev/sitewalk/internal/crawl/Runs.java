package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.internal.fetch.Cancellation;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.graph.LinkGraph;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.ScopeCache;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.history.LockedState;
import dev.sitewalk.internal.history.RunLog;
import dev.sitewalk.internal.history.StateFolder;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.PageClassifier;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.seed.SeedLoader;
import dev.sitewalk.internal.seed.SeedSet;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.Run;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ways to run a crawl. Each throws {@link CancellationException} if the thread is interrupted.
 */
public final class Runs {
  private final CrawlRun.Setup setup;
  private final CrawlOptions options;

  private interface Crawling {
    CrawlRun.Crawled crawl(CrawlRun run) throws InterruptedException;
  }

  /** {@code target} is where the sitemap will go, if that is known. */
  public Runs(CrawlOptions options, CrawlListener listener, @Nullable SitemapOptions target) {
    this.setup = new CrawlRun.Setup(options, new SynchronizedListener(listener), target, null);
    this.options = options;
  }

  /** Crawls with the site's own state. With no frontiers, the options' strategy gives the order. */
  public FinishedCrawl crawl(@Nullable Supplier<? extends Frontier> frontiers) {
    SeedLoader.check(options.seeds());
    LockedState locked =
        LockedState.open(StateFolder.fileFor(options), options.fresh(), setup.listener()::onNotice);
    return run(
        setup,
        new HeldState(locked.state(), locked),
        run ->
            run.crawl(
                frontiers != null
                    ? new CrawlRun.Order(frontiers, false)
                    : run.orderOf(options.strategy())));
  }

  /** Fetches what several strategies would by links, into temporary state that no recrawl sees. */
  public FinishedCrawl crawlEach(List<Strategy> strategies) {
    SeedLoader.check(options.seeds());
    return run(
        setup.with(options.toBuilder().siteSitemap(false)),
        new HeldState(SiteState.temporary(), null),
        run -> run.crawlEach(strategies));
  }

  /** Crawls a baseline, into temporary state. */
  FinishedCrawl crawlOnce(CrawlRun.Seeding seeding) {
    return run(
        setup,
        new HeldState(SiteState.temporary(), null),
        run -> {
          run.seed(seeding);
          return run.crawl(run.orderOf(Strategy.BFS));
        });
  }

  /** Takes up a run that was refused, as it ended. */
  public FinishedCrawl reopen(int run) {
    LockedState locked = LockedState.open(StateFolder.fileFor(options));
    try {
      RunLog runs = new RunLog(locked.state());
      Results results = new Results(locked.state());
      if (runs.pending() != run || !results.runs().contains(run)) {
        throw new CrawlException(
            CrawlException.Kind.OTHER,
            "Run ",
            run,
            " is no longer waiting to be published; a later one has taken its place.");
      }
      Listing listing = results.load(run);
      Verdicts verdicts = listing.verdicts();
      SeedSet seeds = new SeedSet();
      verdicts.ids(Mark.SEED).forEach(seeds::addNamed);
      ScopeCache scope = new ScopeCache(listing.store(), listing.rules().scope());
      List<Integer> roots = verdicts.starts().boxed().toList();
      roots.forEach(scope::admit);
      LinkGraph graph =
          new LinkGraph(
              listing.store(),
              scope,
              options,
              roots,
              seeds,
              new PageClassifier(listing.rules(), scope, run, 0));
      return new FinishedCrawl(
          new HeldState(locked.state(), locked),
          listing,
          graph,
          setup.listener(),
          runs.get(run).outcome());
    } catch (RuntimeException e) {
      locked.close();
      throw e;
    }
  }

  /** Judges the URLs of one origin as a crawl would, in empty state. */
  public Listing judge(SiteState state, Pipeline pipeline, PageUrl root, Stream<PageUrl> urls)
      throws InterruptedException {
    CrawlRun run = CrawlRun.ofUrls(setup, state, pipeline, root, urls);
    return run.conclude(run.crawl(run.orderOf(Strategy.BFS)).walk()).listing();
  }

  private FinishedCrawl run(CrawlRun.Setup setup, HeldState held, Crawling crawling) {
    FinishedCrawl finished = null;
    try {
      if (held.lock() != null && options.baseline() != null) {
        readBaseline(held);
      }
      finished = withBrowserIfNeeded(setup, held, crawling);
      return finished;
    } finally {
      if (finished == null) {
        held.close();
      }
    }
  }

  private void readBaseline(HeldState held) {
    try {
      new BaselineRun(setup).readInto(held.state());
    } catch (InterruptedException e) {
      throw Cancellation.after(e);
    } catch (CrawlException e) {
      held.failToStart(e, options.clock().instant());
      throw e;
    }
  }

  private FinishedCrawl withBrowserIfNeeded(
      CrawlRun.Setup setup, HeldState held, Crawling crawling) {
    Consumer<Message> notices = setup.listener()::onNotice;
    Function<CrawlRun.Setup, FinishedCrawl> asGiven =
        given ->
            attempt(
                given, held, crawling, () -> Pipeline.open(given.options(), held.spool(), notices));
    try {
      return asGiven.apply(setup);
    } catch (BrowserNeeded needed) {
      held.state().rollBack();
    }
    CrawlRun.Setup rendered =
        setup.with(
            setup.options().toBuilder().renderAuto(requireNonNull(options.renderIfNeeded())));
    Pipeline pipeline;
    try {
      pipeline = Pipeline.openForAutoRender(rendered.options(), held.spool(), notices);
    } catch (CrawlException noBrowser) {
      return asGiven.apply(setup.withoutBrowser(noBrowser.message()));
    }
    notices.accept(
        Message.of(
            "The start page has scripts and no links, so a browser is used, as with ",
            Setting.RENDER_AUTO,
            ". ",
            Setting.NO_RENDER,
            " turns that off."));
    return attempt(rendered, held, crawling, () -> pipeline);
  }

  private FinishedCrawl attempt(
      CrawlRun.Setup setup, HeldState held, Crawling crawling, Supplier<Pipeline> opener) {
    SiteState state = held.state();
    CrawlRun run = null;
    try (Pipeline pipeline = opener.get()) {
      run = CrawlRun.begin(setup, state, pipeline);
      CrawlRun.Crawled crawled = crawling.crawl(run);
      Conclusion conclusion = run.conclude(crawled.walk());
      conclusion.save(state);
      new RunLog(state).count(conclusion.listing(), crawled.sweep());
      state.commit();
      return new FinishedCrawl(
          held, conclusion.listing(), run.graph(), setup.listener(), Run.Outcome.UNFINISHED);
    } catch (InterruptedException | CancellationException e) {
      if (run != null) {
        state.commit();
      }
      throw Cancellation.after(e);
    } catch (CrawlException e) {
      if (run == null) {
        held.failToStart(e, options.clock().instant());
      } else {
        held.end(run.graph().store().run(), Run.Outcome.FAILED, e, options.clock().instant());
      }
      throw e;
    }
  }
}
