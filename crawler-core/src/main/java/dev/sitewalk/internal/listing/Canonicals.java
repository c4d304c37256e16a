package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.Reason;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Settles the pages that name another as canonical: they stay out only if that loses no page. */
final class Canonicals {
  /**
   * Targets of which the crawl cannot say that they are unfit, that the user chose to leave out, or
   * that add nothing, as the page itself then does.
   */
  private static final Set<Reason> TAKEN_ON_TRUST =
      EnumSet.of(
          Reason.OUT_OF_SCOPE,
          Reason.EXCLUDED,
          Reason.UNLISTED,
          Reason.LIMIT,
          Reason.TRAP,
          Reason.VIEW,
          Reason.LOCKED);

  private final CrawlStore store;
  private final Verdicts verdicts;
  private final BitSet settled = new BitSet();

  private Canonicals(Listing listing) {
    this.store = listing.store();
    this.verdicts = listing.verdicts();
  }

  static void settleAll(Listing listing) {
    listing.verdicts().ids(Reason.CANONICAL).forEach(new Canonicals(listing)::settle);
  }

  /** Follows a chain of canonicals to its end, or until it meets itself. */
  private void settle(int first) {
    List<Integer> chain = new ArrayList<>();
    int next = first;
    while (verdicts.reason(next) == Reason.CANONICAL && !settled.get(next)) {
      settled.set(next);
      chain.add(next);
      next = target(next);
    }
    int cycle = chain.indexOf(next);
    Reason end = verdicts.reason(next);
    if (cycle >= 0) {
      Comparator<String> shortest =
          Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
      verdicts.disregardCanonical(
          Collections.min(
              chain.subList(cycle, chain.size()),
              Comparator.comparing(id -> store.url(id).toString(), shortest)));
    } else if (!chain.isEmpty()
        && end != null
        && end != Reason.CANONICAL
        && !TAKEN_ON_TRUST.contains(end)) {
      verdicts.disregardCanonical(chain.get(chain.size() - 1));
    }
  }

  /**
   * A canonical that only redirects to another spelling of itself, such as with a slash, means that
   * spelling.
   */
  private int target(int page) {
    int target = verdicts.canonical(page);
    int moved = verdicts.redirectTarget(target);
    boolean respelled =
        moved != 0
            && moved != page
            && verdicts.reason(moved) != Reason.OUT_OF_SCOPE
            && isRespelling(store.url(moved), store.url(target));
    return respelled ? moved : target;
  }

  private static boolean isRespelling(PageUrl one, PageUrl other) {
    return Site.spelling(one).equals(Site.spelling(other))
        && Objects.equals(one.query(), other.query());
  }
}
