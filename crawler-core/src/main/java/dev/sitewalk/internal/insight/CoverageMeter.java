package dev.sitewalk.internal.insight;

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
import java.util.stream.IntStream;

/** Measures what strategies' fetches cover. */
public final class CoverageMeter {
  private final Verdicts verdicts;
  private final int budget;
  private final float[] rank;
  private final double totalRank;
  private final Sections sections;

  private CoverageMeter(Listing listing, int budget) {
    this.verdicts = listing.verdicts();
    this.budget = budget;
    this.rank = PageRank.of(listing.store(), verdicts);
    this.totalRank = verdicts.ids().filter(this::isPage).mapToDouble(id -> rank[id]).sum();
    this.sections = new Sections(listing, this::isPage);
  }

  /** What a limit left unfetched is taken for a page. */
  private boolean isPage(int id) {
    return verdicts.isListed(id) || verdicts.reason(id) == Reason.LIMIT;
  }

  public static Comparison compare(Listing listing, List<FetchOrder> orders) {
    int budget = orders.stream().mapToInt(FetchOrder::length).max().orElse(0);
    CoverageMeter meter = new CoverageMeter(listing, budget);
    // How many strategies reached each listable page.
    IntColumn reachedBy = new IntColumn();
    orders.stream()
        .flatMapToInt(FetchOrder::order)
        .filter(listing.verdicts()::isListed)
        .forEach(id -> reachedBy.set(id, reachedBy.get(id) + 1));
    Rivals rivals = new Rivals(listing, meter.sections, orders);
    return new Comparison(
        budget,
        listing.verdicts().isCutShort(),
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
        rivals.map(meter::isPage),
        new DeepPages(listing, meter.sections, meter.rank).find());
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
          captured += rank[id];
          covered.set(sections.of(id));
          int depth = Math.min(verdicts.depth(id), Coverage.DEEPEST);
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
