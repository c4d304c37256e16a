package dev.sitewalk.internal.insight;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.Answer;
import dev.sitewalk.internal.store.IdDeque;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.PageDetails;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Finds the listed pages that other patterns would take out, from the stored links. */
public record PatternPreview(Listing listing, CrawlOptions options) {
  /** Those that match come with the ones that only they lead to. In URL order. */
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
    BitSet reached = excluded.isEmpty() ? null : reachedWithout(excluded);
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
    IdDeque queue = listing.store().newDeque();
    IntConsumer reach =
        id -> {
          if (verdicts.has(id, Mark.FETCHED) && !reached.get(id)) {
            reached.set(id);
            queue.addLast(id);
          }
        };
    IntStream.concat(verdicts.starts(), verdicts.ids(Mark.SEED).filter(id -> !excluded.get(id)))
        .forEach(reach);
    for (int id = queue.pollFirst(); id != IdDeque.NONE; id = queue.pollFirst()) {
      Answer page = listing.store().row(id).answer();
      IntStream.range(0, page.links().size())
          .filter(link -> options.followNofollow() || page.follows(link))
          .map(page.links()::target)
          .filter(target -> !excluded.get(target))
          .forEach(reach);
    }
    return reached;
  }
}
