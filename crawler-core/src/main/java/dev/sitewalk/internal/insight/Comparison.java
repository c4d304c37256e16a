package dev.sitewalk.internal.insight;

import dev.sitewalk.internal.graph.PageRank;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.result.Reason;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** What each strategy reaches with the same number of fetches. */
public final class Comparison {
  /** The shares of the budget, in percent, at which strategies are compared. */
  public static final List<Integer> CHECKPOINTS = List.of(10, 25, 50, 100);

  private final Listing listing;
  private final Verdicts verdicts;
  private final int budget;
  private final List<StrategyResult> results = new ArrayList<>();

  /** How many strategies reached each listable page. */
  private final IntColumn reachedBy = new IntColumn();

  /**
   * One strategy's progress.
   *
   * @param curve its coverage at each percent of the budget, from 0 to 100
   */
  public record StrategyResult(FetchOrder walk, List<Coverage> curve) {
    public String name() {
      return walk.strategy().toString();
    }

    public Coverage at(int percent) {
      return curve.get(percent);
    }
  }

  public Comparison(Listing listing, List<FetchOrder> walks) {
    this.listing = listing;
    this.verdicts = listing.verdicts();
    this.budget = walks.stream().mapToInt(FetchOrder::length).max().orElse(0);
    float[] rank = PageRank.of(listing.store(), verdicts);
    double total =
        verdicts
            .ids()
            .filter(id -> verdicts.isListed(id) || verdicts.reason(id) == Reason.LIMIT)
            .mapToDouble(id -> rank[id])
            .sum();
    Sections sections = new Sections(listing);
    for (FetchOrder walk : walks) {
      results.add(new StrategyResult(walk, curve(walk, rank, total, sections)));
      walk.order()
          .filter(verdicts::isListed)
          .forEach(id -> reachedBy.set(id, reachedBy.get(id) + 1));
    }
  }

  private List<Coverage> curve(FetchOrder walk, float[] rank, double totalRank, Sections sections) {
    List<Coverage> curve = new ArrayList<>();
    int[] depths = new int[Coverage.DEEPEST + 1];
    BitSet covered = new BitSet();
    double captured = 0;
    int pages = 0;
    int fetches = 0;
    for (int percent = 0; percent <= 100; percent++) {
      for (; fetches < Math.min(walk.length(), fetchesAt(percent)); fetches++) {
        int id = walk.ids().get(fetches);
        if (verdicts.isListed(id)) {
          pages++;
          captured += rank[id];
          covered.set(sections.of(id));
          if (verdicts.depth(id) >= 0) {
            depths[Math.min(verdicts.depth(id), Coverage.DEEPEST)]++;
          }
        }
      }
      curve.add(
          new Coverage(
              fetches,
              pages,
              Coverage.trimmed(depths),
              covered.cardinality(),
              totalRank == 0 ? 0 : Math.min(1, captured / totalRank),
              fetches == 0 ? 0 : walk.peaks().get(fetches - 1)));
    }
    return curve;
  }

  public Listing listing() {
    return listing;
  }

  public List<StrategyResult> results() {
    return results;
  }

  /** Returns the fetches that each strategy had, or needed if the site ended sooner. */
  public int budget() {
    return budget;
  }

  public int fetchesAt(int percent) {
    return (int) (((long) budget * percent + 99) / 100);
  }

  /**
   * Returns whether pages were left unfetched, so that ranks and depths are those of the known
   * graph only.
   */
  public boolean isPartial() {
    return verdicts.ids(Reason.LIMIT).findAny().isPresent();
  }

  public long reachedByAll() {
    return reachedBy.ids().filter(id -> reachedBy.get(id) == results.size()).count();
  }

  public long reachedByAny() {
    return reachedBy.ids().count();
  }

  /** Returns the listable pages that no other strategy reached, in this one's order. */
  public IntStream only(StrategyResult result) {
    return result.walk().order().filter(id -> reachedBy.get(id) == 1 && results.size() > 1);
  }

  /** Sums the comparison up in a sentence. */
  public String verdict() {
    return new ComparisonSummary(this).sentence();
  }
}
