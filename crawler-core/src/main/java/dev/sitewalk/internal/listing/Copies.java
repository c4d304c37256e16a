package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.Part;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.Reason;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out a page that has the same blocks as a listed one, under a URL that only changes that
 * one's query or adds to its path.
 */
final class Copies {
  private final CrawlStore store;
  private final Verdicts verdicts;
  private final IntPredicate declared;
  private final boolean randomStart;

  /** The listed pages of the group at hand, by their spelling. */
  private final Map<String, Integer> originals = new HashMap<>();

  private @Nullable Long group;

  private Copies(Listing listing, IntPredicate declared, boolean randomStart) {
    this.randomStart = randomStart;
    this.store = listing.store();
    this.verdicts = listing.verdicts();
    this.declared = declared;
  }

  static void keepShortest(Listing listing, IntPredicate declared, boolean randomStart) {
    if (!listing.rules().settings().isOn(CrawlSettings.Key.NO_TRAP_DETECTION)) {
      Verdicts verdicts = listing.verdicts();
      listing.store().forEachCopy(new Copies(listing, declared, randomStart)::take);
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
      if (original != null
          && (end == spelling.length() || !showsRandomItem(original))
          && !listsOtherPages(store.row(id), store.row(original))) {
        verdicts.setDuplicate(id, original);
        verdicts.markIf(id, Mark.COPY, true);
        return;
      }
    }
    originals.putIfAbsent(spelling, id);
  }

  /**
   * The hash leaves out links to the page's own path and below it, as sorting and printing use
   * those. But so do a list's items. They lead to content that the original does not lead to.
   */
  private boolean listsOtherPages(Row page, Row original) {
    Set<Integer> shared = original.answer().links().targets().boxed().collect(Collectors.toSet());
    String folder = Site.asDirectory(page.url().path());
    Set<Long> others =
        page.answer()
            .links()
            .targets(LinkKind.FOLLOW)
            .filter(id -> !shared.contains(id) && verdicts.isListed(id))
            .mapToObj(store::row)
            .filter(row -> Site.asDirectory(row.url().path()).startsWith(folder))
            .map(Copies::hashOf)
            .collect(Collectors.toCollection(HashSet::new));
    others.remove(hashOf(page));
    if (!others.isEmpty()) {
      shared.forEach(id -> others.remove(hashOf(store.row(id))));
    }
    return !others.isEmpty();
  }

  /**
   * Such a page is like an item's own page only by chance. The probe may show that of the start
   * page, and a recrawl's second loads of any.
   */
  private boolean showsRandomItem(int id) {
    Content content = store.row(id).content();
    return (randomStart && verdicts.isStart(id))
        || (content != null
            && content.parts().list().stream()
                .anyMatch(part -> part.varies() && part.kind() == Part.Kind.TEXT));
  }

  /** A page with no hash is a copy of nothing. */
  private static long hashOf(Row row) {
    Content content = row.content();
    long copy = content == null ? 0 : content.facts().fingerprint().copy();
    return copy != 0 ? copy : -row.id();
  }
}
