package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.Reason;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out a page that has the same blocks as a listed one, under a URL that only changes that
 * one's query or adds to its path.
 */
final class Copies {
  private final CrawlStore store;
  private final Verdicts verdicts;
  private final IntPredicate declared;

  /** The listed pages of the group at hand, by their spelling. */
  private final Map<String, Integer> originals = new HashMap<>();

  private @Nullable Long group;

  private Copies(Listing listing, IntPredicate declared) {
    this.store = listing.store();
    this.verdicts = listing.verdicts();
    this.declared = declared;
  }

  static void keepShortest(Listing listing, IntPredicate declared) {
    if (!listing.rules().settings().isOn(CrawlSettings.Key.NO_TRAP_DETECTION)) {
      Verdicts verdicts = listing.verdicts();
      listing.store().forEachCopy(new Copies(listing, declared)::take);
      verdicts
          .ids(Reason.DUPLICATE)
          .filter(id -> verdicts.has(verdicts.original(id), Mark.COPY))
          .forEach(
              id -> {
                verdicts.setDuplicate(id, verdicts.original(verdicts.original(id)));
                verdicts.markIf(id, Mark.COPY, true);
              });
    }
  }

  private void take(Long key, int id) {
    if (!key.equals(group)) {
      group = key;
      originals.clear();
    }
    if (!verdicts.isListed(id)) {
      return;
    }
    String spelling = ParameterFilter.withoutPathParameters(Site.spelling(store.url(id)));
    for (int end = spelling.length();
        end >= 0 && !declared.test(id);
        end = spelling.lastIndexOf('/', end - 1)) {
      Integer original = originals.get(spelling.substring(0, end));
      if (original != null) {
        verdicts.setDuplicate(id, original);
        verdicts.markIf(id, Mark.COPY, true);
        return;
      }
    }
    originals.putIfAbsent(spelling, id);
  }
}
