package dev.sitewalk.internal.insight;

import dev.sitewalk.compare.DeepPage;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Sections;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the pages of most PageRank that lie too deep, and the hub that should link to each. */
final class DeepPages {
  private static final int SHOWN = 5;
  private static final int HUBS_TRIED = 30;

  private final Listing listing;
  private final Verdicts verdicts;
  private final Sections sections;
  private final float[] rank;

  DeepPages(Listing listing, Sections sections, float[] rank) {
    this.listing = listing;
    this.verdicts = listing.verdicts();
    this.sections = sections;
    this.rank = rank;
  }

  /** Of the pages on one trail, only the most important is named. */
  List<DeepPage> find() {
    List<DeepPage> pages = new ArrayList<>();
    BitSet settled = new BitSet();
    while (pages.size() < SHOWN) {
      int page =
          best(
                  verdicts
                      .listed()
                      .filter(id -> verdicts.depth(id) > DeepPage.MOST_CLICKS && !settled.get(id)),
                  1)
              .findFirst()
              .orElse(0);
      int hub = page == 0 ? 0 : hubFor(page);
      if (hub == 0) {
        return pages;
      }
      BitSet behind = behind(page);
      settled.or(behind);
      verdicts.wayBack(page).forEach(settled::set);
      pages.add(
          new DeepPage(
              listing.details(page).page(),
              listing.details(hub).page(),
              (int) behind.stream().filter(verdicts::isListed).count() - 1));
    }
    return pages;
  }

  /**
   * A link passes on its page's rank, shared among that page's links. One from its own section is
   * the natural one.
   */
  private int hubFor(int page) {
    int top = DeepPage.MOST_CLICKS - 1;
    Set<Integer> path =
        verdicts
            .wayBack(page)
            .filter(id -> verdicts.depth(id) <= top)
            .boxed()
            .collect(Collectors.toSet());
    IntPredicate hub =
        id -> verdicts.depth(id) >= 0 && verdicts.depth(id) <= top && verdicts.has(id, Mark.HUB);
    return Stream.of(
            hub.and(id -> sections.of(id) == sections.of(page)),
            hub.and(id -> path.contains(id) && verdicts.depth(id) > 0),
            hub)
        .flatMap(
            candidates ->
                best(verdicts.listed().filter(candidates), HUBS_TRIED)
                    .boxed()
                    .max(
                        Comparator.comparingDouble(
                            id -> rank[id] / (1 + listing.store().row(id).answer().links().size())))
                    .stream())
        .findFirst()
        .orElse(0);
  }

  /** Returns a page, and those whose shortest path leads through it. */
  private BitSet behind(int page) {
    BitSet behind = new BitSet();
    BitSet known = new BitSet();
    behind.set(page);
    known.set(page);
    verdicts
        .ids()
        .forEach(
            id -> {
              int at = id;
              while (!known.get(at) && verdicts.depth(at) >= verdicts.depth(page)) {
                known.set(at);
                at = verdicts.referrer(at);
              }
              for (int step = id; behind.get(at) && step != at; step = verdicts.referrer(step)) {
                behind.set(step);
              }
            });
    return behind;
  }

  /** Returns some of the pages of most rank, the best first. */
  private IntStream best(IntStream ids, int count) {
    Comparator<Integer> byRank =
        Comparator.comparingDouble((Integer id) -> rank[id]).thenComparing(id -> -id);
    TreeSet<Integer> best = new TreeSet<>(byRank);
    ids.forEach(
        id -> {
          if (best.add(id) && best.size() > count) {
            best.pollFirst();
          }
        });
    return best.descendingSet().stream().mapToInt(id -> id);
  }
}
