package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.baseline.BaselineImport;
import dev.sitewalk.internal.baseline.BaselineOptions;
import dev.sitewalk.internal.baseline.BaselineSite;
import dev.sitewalk.internal.fetch.Download;
import dev.sitewalk.internal.fetch.FetchRequest;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.history.RunLog;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.SiteRules;
import dev.sitewalk.internal.seed.BaselineSitemap;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.internal.visit.Learned;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntPredicate;

/** Crawls a baseline, in state of its own that is then thrown away. */
record BaselineRun(CrawlRun.Setup setup) {
  /** Enters the baseline as the run before this one, unless the state has one already. */
  void readInto(SiteState state) throws InterruptedException {
    CrawlOptions options = setup.options();
    RunLog runs = new RunLog(state);
    if (runs.accepted() != 0) {
      if (!runs.hasBaseline()) {
        setup
            .listener()
            .onNotice(
                Message.of(
                    "The site has been crawled before, so it is compared with that run. To read ",
                    Setting.BASELINE,
                    " instead, use ",
                    Setting.FRESH,
                    "."));
      }
      return;
    }
    Instant began = options.clock().instant();
    SiteRules rules = rulesOfTheCrawl();
    setup
        .listener()
        .onNotice(Message.of("Reading the baseline, ", requireNonNull(options.baseline()), "."));
    CrawlOptions.Builder live = BaselineOptions.of(options, rules.site());
    AtomicReference<BaselineSitemap> sitemap = new AtomicReference<>();
    CrawlRun.Seeding bySitemap =
        parts -> {
          sitemap.set(
              BaselineSitemap.read(
                  parts.store,
                  parts.rules.site(),
                  parts.rules.robots(),
                  parts.pipeline,
                  setup.target()));
          return requireNonNull(sitemap.get()).pages();
        };
    try (FinishedCrawl crawl = crawl(live, bySitemap)) {
      BaselineSite site = new BaselineSite(crawl.listing(), requireNonNull(sitemap.get()));
      if (!options.force()) {
        site.requireOpen();
      }
      new BaselineImport(state, rules, began, options.clock().instant()).take(site);
    } catch (CrawlException e) {
      if (sitemap.get() != null || !isNoSite(live.build())) {
        throw unreadable(e);
      }
      new BaselineImport(state, rules, began, options.clock().instant())
          .takeNothing(
              Message.of(
                  "There is no site at ",
                  requireNonNull(options.baseline()),
                  " yet (HTTP 404), so this counts as the first deploy."));
    }
  }

  /**
   * Tells which of these URLs the baseline still serves. If it cannot be reached, all of them count
   * as live.
   */
  IntPredicate stillLive(Listing listing, List<Integer> ids) {
    IntColumn there = new IntColumn();
    CrawlRun.Seeding these =
        parts -> {
          ids.forEach(
              id ->
                  there.set(
                      id,
                      parts.store.intern(
                          parts
                              .rules
                              .site()
                              .counterpartOf(listing.store().url(id), listing.site()))));
          return ids.stream().mapToInt(there::get);
        };
    try (FinishedCrawl crawl =
        crawl(
            BaselineOptions.of(setup.options(), listing.site())
                .maxPages(CrawlOptions.UNLIMITED)
                .maxDepth(0),
            these)) {
      Verdicts live = crawl.listing().verdicts();
      return id ->
          !live.isDead(live.destination(there.get(id)))
              && !live.isStart(live.destination(there.get(id)));
    } catch (CrawlException down) {
      return id -> true;
    }
  }

  private FinishedCrawl crawl(CrawlOptions.Builder live, CrawlRun.Seeding seeding) {
    return new Runs(live.build(), setup.listener(), null).crawlOnce(seeding);
  }

  /**
   * Returns the rules that the main crawl will have. It fetches the start URL, whose redirects
   * decide the site's root, as from http to https.
   */
  private SiteRules rulesOfTheCrawl() throws InterruptedException {
    CrawlOptions options = setup.options().toBuilder().noRender().build();
    try (SiteState scratch = SiteState.temporary();
        Pipeline pipeline = Pipeline.open(options, null, notice -> {})) {
      PageUrl root =
          Start.find(
                  options,
                  scratch.asOf(1),
                  pipeline,
                  new Learned(new RunLog(scratch).scratch(1), new BitSet()))
              .root();
      return SiteRules.of(CrawlSettings.of(setup.options()), root, pipeline.robots().of(root));
    }
  }

  /** Returns whether the start page and the sitemap are both clearly "not found". */
  private static boolean isNoSite(CrawlOptions live) throws InterruptedException {
    PageUrl start = PageUrl.ofNormalised(live.start());
    try (Pipeline pipeline =
        Pipeline.open(live.toBuilder().noRender().build(), null, notice -> {})) {
      for (PageUrl url : List.of(start, requireNonNull(start.resolve("sitemap.xml")))) {
        FetchResult answer =
            Download.of(
                    pipeline.once(),
                    url,
                    FetchRequest.Want.STATUS,
                    next -> SameSite.host(start, next))
                .result();
        if (!(answer instanceof FetchResult.HttpError error && error.isGone())) {
          return false;
        }
      }
      return true;
    } catch (CrawlException down) {
      return false;
    }
  }

  /**
   * Wraps a failure to read the baseline. A wall is reported as a site error, so that the user is
   * not offered to force past it and publish.
   */
  private CrawlException unreadable(CrawlException cause) {
    boolean advisesLogin = cause.message().parts().contains(Setting.HEADER);
    return new CrawlException(
            cause.kind() == CrawlException.Kind.WALL ? CrawlException.Kind.SITE : cause.kind(),
            "The baseline cannot be read, and going on would lose its dates. ",
            cause.message(),
            advisesLogin
                ? Message.of(
                    " The baseline does not get the crawled site's login. Put its own in its address, as in ",
                    Setting.BASELINE,
                    " https://name:password@host/.")
                : "")
        .causedBy(cause);
  }
}
