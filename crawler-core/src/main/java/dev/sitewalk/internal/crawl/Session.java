package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.internal.fetch.BuildFolder;
import dev.sitewalk.internal.fetch.Fetcher;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.graph.Admissions;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Survey;
import dev.sitewalk.internal.graph.Trails;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.insight.Comparison;
import dev.sitewalk.internal.listing.Editions;
import dev.sitewalk.internal.listing.Judge;
import dev.sitewalk.internal.listing.Lister;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.SiteRules;
import dev.sitewalk.internal.page.PageParser;
import dev.sitewalk.internal.seed.Sowing;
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
final class Session {
  private final CrawlOptions options;
  private final CrawlStore store;
  private final Pipeline pipeline;
  private final CrawlListener listener;
  private final RunLog log;

  private final Start start;
  private final SiteRules rules;
  private final Admissions admissions;
  private final PageReader reader;
  private final Recorder recorder;
  private final Judge judge;
  private final Sowing sowing;
  private final Timetable timetable;

  /** Fetches robots.txt and the start page. Nothing is committed if either fails. */
  Session(CrawlOptions options, CrawlStore store, Pipeline pipeline, CrawlListener listener)
      throws InterruptedException {
    this.options = options;
    this.store = store;
    this.pipeline = pipeline;
    this.listener = listener;
    Instant began = options.clock().instant();
    this.log = new RunLog(store, options);
    this.start = Start.find(options, store, root -> reader(options, pipeline, root));
    this.rules = SiteRules.of(options, start.root(), pipeline.robots().of(start.root()));
    this.admissions = new Admissions(store, rules.scope());
    this.reader = reader(options, pipeline, start.root());
    this.recorder = new Recorder(store, reader, admissions, log.run(), rules.scope().loggedIn());
    this.judge = new Judge(rules, admissions, log.run(), new Editions(store).next());
    this.timetable = new Timetable(options, began, log.gap(), store, recorder, reader);
    roots().forEach(admissions::admit);
    start.visits().forEach(this::record);
    this.sowing = new Sowing(store, rules.site());
    sowing.read(options.seeds(), rules.robots(), pipeline.unguarded());
    BuildFolder folder = pipeline.folder();
    if (folder != null) {
      folder.forEachPage(sowing::add);
    }
    announce();
  }

  /** Crawls in a frontier's order, and returns the final survey. */
  Survey crawl(Frontier frontier) throws InterruptedException {
    int concurrency = options.http().concurrency();
    // The start page has been fetched, even if its redirects alone were more than the budget.
    Agenda agenda =
        new Agenda(store, frontier, trails(), Math.max(options.maxPages(), start.visits().size()));
    try (Workers workers = new Workers(concurrency, reader, pipeline::cancelAll)) {
      return new CrawlLoop(
              this, agenda, workers, concurrency, options.maxPages() != CrawlOptions.UNLIMITED)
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

  /** Gives a drained agenda what its walk has missed, and returns whether there was anything. */
  boolean refill(Agenda agenda, BitSet visited) {
    return agenda.offerRoots(seeds()) || agenda.offerMissing(survey(visited::get));
  }

  /** Turns the final survey into a stored listing. */
  Listing list(Survey survey) {
    Verdicts verdicts = survey.verdicts();
    sowing.fromSitemaps().stream().forEach(id -> verdicts.markIf(id, Mark.IN_OLD_SITEMAP, true));
    return Lister.list(store, rules, survey, sowing.warnings());
  }

  /** Returns the seeds that may be fetched. */
  IntStream seeds() {
    return sowing.seeds().stream().filter(id -> admissions.refusal(id) == null);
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

  Timetable timetable() {
    return timetable;
  }

  Row record(Visit visit) {
    Row row = recorder.record(visit);
    listener.onFetched(row.url().toString(), visit.result().status());
    return row;
  }

  Survey survey(IntPredicate visited) {
    commit();
    Survey survey = new Survey(store, trails(), visited, judge);
    roots().forEach(survey::addRoot);
    if (sowing.seeds().isEmpty()) {
      return survey.walk();
    }
    // In URL order, since ids follow the timing of earlier crawls.
    store.forEachByUrl(
        sowing.seeds()::get, seed -> survey.addSeed(seed.id(), admissions.refusal(seed.id())));
    return survey
        .walk()
        .withDepthsFrom(roots(), new Trails(store, admissions, CrawlOptions.UNLIMITED, false));
  }

  void commit() {
    log.touch();
    store.commit();
  }

  Trails trails() {
    return new Trails(store, admissions, options.maxDepth(), options.detectTraps());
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
              .filter(i -> admissions.refusal(links.target(i)) == null)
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
