package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.baseline.LostPages;
import dev.sitewalk.internal.dates.DateReview;
import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.history.ChangeLog;
import dev.sitewalk.internal.insight.Changes;
import dev.sitewalk.internal.insight.FindingHistory;
import dev.sitewalk.internal.listing.KindVerdicts;
import dev.sitewalk.internal.listing.Lister;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Observations;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.listing.UnreachedPages;
import dev.sitewalk.internal.notfound.Probe;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.wall.Walls;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Reason;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The result of a run: the listing made from its final walk, and the review of its lastmod dates.
 */
record Conclusion(RunParts parts, Listing listing, DateReview dates) {

  static Conclusion of(RunParts parts, LinkGraphWalk walk) throws InterruptedException {
    Verdicts verdicts = walk.verdicts();
    DateReview dates =
        new DateReview(
            parts.store,
            parts.former,
            parts.recorder,
            parts.options.folder() == null ? parts.opening.checks() : null,
            walk,
            parts.lastRun);
    dates.review(row -> parts.classifier.markDate(row, verdicts));
    IntColumn published = parts.published == null ? new IntColumn() : parts.published.listed();
    CrawlOptions options = parts.options;
    LostPages lost =
        options.baseline() != null || options.failOn().contains(Finding.Kind.LOST_PAGE)
            ? new LostPages(published, options.baseline() == null ? null : parts.lastRun)
            : null;
    Lister.Departed departed =
        new Departures(
                parts.graph, parts.opening.checks(), parts.soft404s, parts.recorder, parts.pipeline)
            .ask(lost == null ? published.ids() : lost.candidates(), verdicts, lost != null);
    Probe probe = parts.opening.profile().probe();
    parts.seeds.set().inSitemaps().stream()
        .forEach(id -> verdicts.markIf(id, Mark.IN_OLD_SITEMAP, true));
    KindVerdicts kinds = new KindVerdicts(walk, parts.store, parts.rules);
    Listing draft =
        new Listing(
            parts.store,
            parts.rules,
            verdicts,
            new Observations(
                List.of(),
                kinds.traps(),
                kinds.views(),
                Walls.of(parts.store, verdicts, parts.rules.site(), parts.pipeline.robots().wall()),
                Map.of()),
            parts.options.clock().instant().truncatedTo(ChronoUnit.SECONDS),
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
    UnreachedPages.mark(
        verdicts, () -> parts.results.verdicts(requireNonNull(parts.published).run()));
    if (lost != null) {
      lost.mark(
          draft,
          probe.answer() != null && probe.answer().isStart(),
          ids -> new BaselineRun(parts.setup).stillLive(draft, ids));
    }
    Listing counted = draft.withKinds(kinds.count());
    return new Conclusion(parts, counted.withNotes(RunNotes.of(counted, parts, dates)), dates);
  }

  /** Stores the listing as this run's result, with what was learned of the site. */
  void save(SiteState state) {
    Results results = new Results(state);
    results.save(listing);
    new FindingHistory(state, listing).record(Set.of());
    if (parts.options.audit() && parts.published != null) {
      new ChangeLog(state).put(parts.run.number(), Changes.of(listing));
    }
    LostPages.save(listing.verdicts(), results.profile(parts.run.number()));
    if (parts.published != null && parts.published.isBaseline()) {
      results.setAgainstBaseline(parts.run.number());
    }
    dates.save(results.profile(parts.run.number()));
    parts.siteSitemaps.save(
        results.profile(parts.run.number()), id -> mayBeListed(listing.verdicts(), id));
    parts
        .opening
        .memoryAfter(listing.observations().walls(), listing.finished())
        .save(results.profile(parts.run.number()));
  }

  /** Returns false once a run has seen that a URL leads to no page that can be listed. */
  private static boolean mayBeListed(Verdicts verdicts, int id) {
    int end = verdicts.destination(id);
    Reason reason =
        verdicts.reason(verdicts.reason(end) == Reason.CANONICAL ? verdicts.canonical(end) : end);
    return reason == null
        || EnumSet.of(
                Reason.LIMIT, Reason.FAILED, Reason.EXCLUDED, Reason.UNLISTED, Reason.UNLINKED)
            .contains(reason);
  }
}
