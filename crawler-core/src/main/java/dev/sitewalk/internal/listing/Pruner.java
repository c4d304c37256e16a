package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.result.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Forgets what a site no longer has, so that state does not grow with the number of runs. */
public final class Pruner {
  /** A page that is unlinked for a run or two keeps its dates. */
  private static final int GRACE_RUNS = 3;

  /** A run that a limit cut short says nothing about the pages it did not reach. */
  private static final Duration GRACE_UNDER_LIMITS = Duration.ofDays(30);

  private Pruner() {}

  public static void prune(Listing listing, int run, Instant now) {
    CrawlStore store = listing.store();
    Verdicts verdicts = listing.verdicts();
    PublicationLog publications = new PublicationLog(store);
    IntColumn published = publications.lastListed();
    boolean limited = verdicts.ids(Reason.LIMIT).findAny().isPresent();
    BitSet pages = new BitSet();
    BitSet urls = publications.awaited();
    store.forEachPageId(
        id -> {
          if (verdicts.has(id, Mark.FETCHED)) {
            pages.set(id);
            return;
          }
          PageRecord record = requireNonNull(store.row(id).record());
          if (published.get(id) != 0
              || record.run() >= run - GRACE_RUNS
              || (limited && record.checked().isAfter(now.minus(GRACE_UNDER_LIMITS)))) {
            pages.set(id);
            IntStream.range(0, record.links().size())
                .map(record.links()::target)
                .forEach(urls::set);
          }
        });
    IntPredicate kept =
        id -> verdicts.isMet(id) || pages.get(id) || urls.get(id) || published.get(id) != 0;
    store.retain(pages::get, kept);
    publications.retain(kept);
  }
}
