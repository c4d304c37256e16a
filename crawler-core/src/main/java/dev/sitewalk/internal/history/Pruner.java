package dev.sitewalk.internal.history;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.seed.SiteSitemaps;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.SiteState;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Forgets old results, and what a site no longer has, so that state does not grow with the number
 * of runs.
 */
public final class Pruner {
  /** Besides the latest run's, the results behind this many targets' sitemaps are kept. */
  private static final int TARGETS_WITH_RESULTS = 4;

  /** A page that is unlinked for a run or two keeps its dates. */
  private static final int GRACE_RUNS = 3;

  /** A run that a limit cut short says nothing about the pages it did not reach. */
  private static final Duration GRACE_UNDER_LIMITS = Duration.ofDays(30);

  private Pruner() {}

  /** Prunes after a run has been accepted. */
  public static void prune(SiteState state, Listing listing, Instant now) {
    CrawlStore store = listing.store();
    Results results = new Results(state);
    List<PublicationLog.Entry> publications = new PublicationLog(state).all();
    TreeSet<Integer> runs = new TreeSet<>(Set.of(store.run()));
    publications.stream()
        .limit(TARGETS_WITH_RESULTS)
        .map(PublicationLog.Entry::run)
        .filter(results.runs()::contains)
        .forEach(runs::add);
    // The next audit tells its new findings by those of the last.
    int audit = results.auditBefore(store.run() + 1);
    if (audit != 0) {
      runs.add(audit);
    }
    results.runs().stream().filter(run -> !runs.contains(run)).forEach(results::delete);

    EngineLog engines = new EngineLog(state);
    BitSet pages = new BitSet();
    BitSet urls = engines.awaited(listing.site(), store.run());
    for (int run : runs) {
      Verdicts verdicts = run == store.run() ? listing.verdicts() : results.verdicts(run);
      verdicts.ids().forEach(urls::set);
      verdicts.ids(Mark.FETCHED).forEach(pages::set);
      verdicts.ids(Mark.DEPARTED).forEach(pages::set);
      verdicts.ids(Mark.DEPARTED).map(verdicts::redirectTarget).forEach(urls::set);
    }
    BitSet published = new BitSet();
    publications.forEach(publication -> publication.listed().ids().forEach(published::set));

    int oldestRun =
        new RunLog(state)
            .acceptedWith(listing.rules().settings()::hasSamePatterns)
            .skip(GRACE_RUNS)
            .findFirst()
            .orElse(0);
    boolean cutShort = listing.verdicts().isCutShort();
    BitSet unvisited = store.visited();
    // The latest record of any other page may be of a run whose result is gone, and link elsewhere.
    listing.verdicts().ids(Mark.FETCHED).forEach(unvisited::clear);
    unvisited.stream()
        .forEach(
            id -> {
              PageRecord record = requireNonNull(store.row(id).record());
              if (pages.get(id)
                  || published.get(id)
                  || record.run() >= oldestRun
                  || (cutShort && record.checked().isAfter(now.minus(GRACE_UNDER_LIMITS)))) {
                pages.set(id);
                record.answer().links().targets().forEach(urls::set);
              }
            });
    urls.or(pages);
    urls.or(published);
    SiteSitemaps.remembered(results.profile(store.run())).forEach(urls::set);
    state.retain(runs, pages::get, urls::get);
    engines.retain(urls::get);
  }
}
