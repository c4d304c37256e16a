package dev.sitewalk.internal.insight;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.LinkFollower;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.Reason;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Who links to a URL. Links are stored by their source, so each question here is one pass over the
 * pages.
 */
public final class Inlinks {
  private Inlinks() {}

  /** Hears of one page's link to one URL. */
  public interface Visitor {
    void visit(Row page, int target, boolean followed);
  }

  /**
   * Reports every link of every fetched page, once a page and target. A link also counts for where
   * its redirects lead.
   */
  public static void forEach(Listing listing, IntPredicate targets, Visitor visitor) {
    Verdicts verdicts = listing.verdicts();
    listing
        .store()
        .forEachByUrl(
            id -> verdicts.has(id, Mark.FETCHED) && verdicts.reason(id) != Reason.REDIRECT,
            row -> {
              PageRecord page = requireNonNull(row.record());
              Set<Integer> reported = new HashSet<>();
              for (int i = 0; i < page.links().size(); i++) {
                int target = page.links().target(i);
                for (int hop = 0; hop <= LinkFollower.MAX_REDIRECTS && target != 0; hop++) {
                  if (targets.test(target) && reported.add(target)) {
                    visitor.visit(row, target, page.follows(i));
                  }
                  target =
                      verdicts.reason(target) == Reason.REDIRECT ? verdicts.related(target) : 0;
                }
              }
            });
  }
}
