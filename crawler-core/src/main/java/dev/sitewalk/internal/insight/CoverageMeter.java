package dev.sitewalk.internal.insight;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.compare.Comparison;
import dev.sitewalk.compare.Coverage;
import dev.sitewalk.compare.StrategyResult;
import dev.sitewalk.internal.graph.PageRank;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Sections;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.result.Reason;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Measures what strategies' fetches cover. */
public final class CoverageMeter {
  private final Verdicts verdicts;
  private final int budget;
  private final float[] rank;
  private final double totalRank;
  private final Sections sections;

  private final Listing whole;

  /** Each URL's id in {@link #whole}. */
  private final IntUnaryOperator there;

  private CoverageMeter(Listing listing, @Nullable Listing stored, int budget) {
    this.verdicts = listing.verdicts();
    this.budget = budget;
    this.whole = requireNonNullElse(stored, listing);
    IntColumn ids = new IntColumn();
    if (stored != null) {
      listing
          .store()
          .forEachUrl(verdicts::isMet, (url, id) -> ids.set(id, stored.store().find(url)));
    }
    this.there = stored == null ? id -> id : ids::get;
    this.rank = PageRank.of(whole.store(), whole.verdicts());
    this.totalRank =
        whole
            .verdicts()
            .ids()
            .filter(id -> isPage(whole.verdicts(), id))
            .mapToDouble(id -> rank[id])
            .sum();
    this.sections = new Sections(listing, this::isPage);
  }

  /** What a limit left unfetched is taken for a page. */
  private boolean isPage(int id) {
    return isPage(verdicts, id);
  }

  private static boolean isPage(Verdicts verdicts, int id) {
    return verdicts.isListed(id) || verdicts.reason(id) == Reason.LIMIT;
  }

  /** {@code whole} is a complete crawl of the site, by which the pages are then weighed. */
  public static Comparison compare(
      Listing listing, @Nullable Listing whole, List<FetchOrder> orders) {
    int budget = orders.stream().mapToInt(FetchOrder::length).max().orElse(0);
    CoverageMeter meter = new CoverageMeter(listing, whole, budget);
    boolean partial = meter.whole.verdicts().isCutShort();
    // How many strategies reached each listable page.
    IntColumn reachedBy = new IntColumn();
    orders.stream()
        .flatMapToInt(FetchOrder::order)
        .filter(listing.verdicts()::isListed)
        .forEach(id -> reachedBy.set(id, reachedBy.get(id) + 1));
    StrategyPair rivals = new StrategyPair(listing, meter.sections, orders);
    return new Comparison(
        budget,
        partial,
        reachedBy.ids().filter(id -> reachedBy.get(id) == orders.size()).count(),
        reachedBy.ids().count(),
        orders.stream()
            .map(
                order ->
                    new StrategyResult(
                        order.strategy(),
                        meter.curve(order),
                        new LazyList<>(
                            order.length(), place -> listing.address(order.ids().get(place))),
                        LazyList.ofIds(
                            () ->
                                order
                                    .order()
                                    .filter(id -> reachedBy.get(id) == 1 && orders.size() > 1),
                            listing::address)))
            .toList(),
        rivals.headToHead(budget),
        rivals.map(meter::isPage, meter::depthOf),
        partial ? List.of() : new DeepPages(meter.whole, meter.rank).find());
  }

  private int depthOf(int id) {
    int known = there.applyAsInt(id);
    return whole.verdicts().isMet(known) ? whole.verdicts().depth(known) : verdicts.depth(id);
  }

  private List<Coverage> curve(FetchOrder order) {
    List<Coverage> curve = new ArrayList<>();
    int[] depths = new int[Coverage.DEEPEST + 1];
    int deepest = -1;
    BitSet covered = new BitSet();
    double captured = 0;
    int pages = 0;
    int fetches = 0;
    for (int percent = 0; percent <= 100; percent++) {
      for (; fetches < Math.min(order.length(), Comparison.fetchesAt(percent, budget)); fetches++) {
        int id = order.ids().get(fetches);
        if (verdicts.isListed(id)) {
          pages++;
          int known = there.applyAsInt(id);
          captured += whole.verdicts().isListed(known) ? rank[known] : 0;
          covered.set(sections.of(id));
          int depth = Math.min(depthOf(id), Coverage.DEEPEST);
          if (depth >= 0) {
            depths[depth]++;
            deepest = Math.max(deepest, depth);
          }
        }
      }
      curve.add(
          new Coverage(
              fetches,
              pages,
              IntStream.of(depths).limit(deepest + 1L).boxed().toList(),
              covered.cardinality(),
              totalRank == 0 ? 0 : Math.min(1, captured / totalRank),
              fetches == 0 ? 0 : order.peaks().get(fetches - 1)));
    }
    return curve;
  }
}
