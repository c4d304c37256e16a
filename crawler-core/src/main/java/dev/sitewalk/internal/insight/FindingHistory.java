package dev.sitewalk.internal.insight;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.store.FindingTable;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.Check;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Reason;
import java.util.EnumSet;
import java.util.Set;

/** Marks an audit's findings as new or standing, and those of the last audit that are fixed. */
public record FindingHistory(SiteState state, Listing listing) {
  /** {@code checks} are those that have been made so far. */
  public void record(Set<Check> checks) {
    if (!listing.isAudit()) {
      return;
    }
    Results results = new Results(state);
    int earlier = results.auditBefore(listing.store().run());
    FindingTable then = state.asOf(earlier).findings();
    FindingTable now = listing.store().findings();
    now.delete();
    results.setAudit(listing.store().run(), checks, earlier);
    // With other patterns or limits, what is missing now may never have been in sight.
    boolean sameReach =
        earlier != 0 && results.rules(earlier).settings().hasSameReach(listing.rules().settings());
    boolean whole = sameReach && !listing.verdicts().isCutShort();
    Findings findings = new Findings(listing);
    for (Finding.Kind kind : Finding.Kind.values()) {
      if (kind.isSiteWide()) {
        continue;
      }
      for (Finding finding : findings.withoutStatus(kind)) {
        Finding.Status before = then.status(kind, finding.url());
        now.add(
            kind,
            finding.url(),
            before == null || before == Finding.Status.FIXED
                ? Finding.Status.NEW
                : Finding.Status.STANDING);
      }
      for (Finding.Status open : EnumSet.complementOf(EnumSet.of(Finding.Status.FIXED))) {
        then.urls(kind, open)
            .forEach(
                url -> {
                  if (wasLookedAt(kind, url, checks, whole)) {
                    now.add(kind, url, Finding.Status.FIXED);
                  } else if (sameReach) {
                    now.add(kind, url, Finding.Status.UNSEEN);
                  }
                });
      }
    }
  }

  private boolean wasLookedAt(Finding.Kind kind, String url, Set<Check> checks, boolean whole) {
    PageUrl parsed = PageUrl.parse(url);
    if (parsed == null
        || kind == Finding.Kind.UNCHECKED_LINK
        || listing.store().checkedLinks().has(Finding.Kind.UNCHECKED_LINK, url)) {
      return false;
    }
    int id = listing.find(parsed);
    Verdicts verdicts = listing.verdicts();
    return switch (kind) {
      case BROKEN_IMAGE -> whole && checks.contains(Check.IMAGES);
      case BROKEN_ANCHOR -> whole && checks.contains(Check.ANCHORS);
      case DEAD_SITEMAP_ENTRY,
          UNFIT_SITEMAP_ENTRY,
          MISSED_BY_SITEMAP,
          ORPHAN,
          LOOKALIKE,
          REPEATED_TITLE,
          TRAP ->
          whole;
      default ->
          verdicts.reason(id) == Reason.OUT_OF_SCOPE
              ? checks.contains(Check.EXTERNAL)
              : !verdicts.has(id, Mark.FAILING)
                  && !isUnasked(id)
                  && (whole || verdicts.isListed(id));
    };
  }

  /** A link that has become nofollow, or whose target is barred, is as broken as it was. */
  private boolean isUnasked(int id) {
    Verdicts verdicts = listing.verdicts();
    return listing.inlinkCounts().get(id) > 0 && !verdicts.has(id, Mark.FETCHED);
  }
}
