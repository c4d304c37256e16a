package dev.sitewalk.internal.insight;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.IdDeque;
import dev.sitewalk.internal.store.Outlinks;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Seeds;
import dev.sitewalk.result.PageDetails;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Finds the listed pages that other patterns, or a limit on clicks, would take out, from the stored
 * links.
 */
public record PatternPreview(Listing listing, CrawlOptions options) {
  /**
   * Returns the listed pages that the patterns match, and those that can be reached only through
   * excluded pages or beyond the depth limit, in URL order.
   */
  public List<PageDetails> lost() {
    Verdicts verdicts = listing.verdicts();
    Scope scope =
        new Scope(
            listing.site(),
            options.include(),
            options.exclude(),
            options.unlist(),
            options.keep(),
            false,
            url -> true);
    BitSet excluded = new BitSet();
    BitSet unlisted = new BitSet();
    listing
        .store()
        .forEachUrl(
            id -> verdicts.has(id, Mark.FETCHED),
            (url, id) -> {
              excluded.set(id, scope.exclusion(url) != null);
              unlisted.set(id, scope.unlisting(url) != null);
            });
    BitSet reached =
        excluded.isEmpty() && options.maxDepth() == CrawlOptions.UNLIMITED
            ? null
            : reachedWithout(excluded);
    return new PageQueries(listing)
        .pages(
            id ->
                verdicts.isListed(id)
                    && (excluded.get(id)
                        || unlisted.get(id)
                        || (reached != null && !reached.get(id))));
  }

  /** The start page is fetched whatever the patterns say. */
  private BitSet reachedWithout(BitSet excluded) {
    Verdicts verdicts = listing.verdicts();
    BitSet reached = new BitSet();
    // A limit on clicks turns the site's own sitemap off, and with it those seeds.
    boolean seeded =
        options.maxDepth() == CrawlOptions.UNLIMITED
            || !options.seedUrls().isEmpty()
            || !options.seeds().equals(Seeds.NONE);
    IdDeque level = listing.store().newDeque();
    IntStream.concat(
            verdicts.starts(), verdicts.ids(Mark.SEED).filter(id -> seeded && !excluded.get(id)))
        .forEach(level::addLast);
    for (int clicks = 0; clicks <= options.maxDepth() && !level.isEmpty(); clicks++) {
      BitSet next = new BitSet();
      for (int id = level.pollFirst(); id != IdDeque.NONE; id = level.pollFirst()) {
        if (reached.get(id) || !verdicts.has(id, Mark.FETCHED)) {
          continue;
        }
        reached.set(id);
        Outlinks page = listing.store().row(id).answer().outlinks();
        for (int link = 0; link < page.links().size(); link++) {
          int target = page.links().target(link);
          if ((options.followNofollow() || page.follows(link))
              && !excluded.get(target)
              && !reached.get(target)) {
            IntConsumer turn = page.links().kind(link).costsNoClick() ? level::addLast : next::set;
            turn.accept(target);
          }
        }
      }
      next.stream().forEach(level::addLast);
    }
    return reached;
  }
}
