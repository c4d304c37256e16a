package dev.sitewalk.internal.insight;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.compare.DeepPage;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.Answer;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.Reason;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Finds the new links that would bring the most pages within three clicks, by trying them on the
 * stored links.
 */
final class DeepPages {
  private static final int SHOWN = 5;
  private static final int TRIED = 100;

  private final Listing listing;
  private final Verdicts verdicts;
  private final float[] rank;
  private final BitSet deep = new BitSet();

  DeepPages(Listing listing, float[] rank) {
    this.listing = listing;
    this.verdicts = listing.verdicts();
    this.rank = rank;
    verdicts.listed().filter(id -> verdicts.depth(id) > DeepPage.MOST_CLICKS).forEach(deep::set);
  }

  /** Each link counts only the pages that those before it leave deep. */
  List<DeepPage> find() {
    List<DeepPage> links = new ArrayList<>();
    Map<Integer, int[]> gains = new LinkedHashMap<>();
    for (int target : deep.isEmpty() ? List.<Integer>of() : candidates()) {
      gains.put(target, deepWithin(DeepPage.MOST_CLICKS - 1, target));
    }
    ToLongFunction<Integer> gain =
        target -> IntStream.of(gains.get(target)).filter(deep::get).count();
    while (links.size() < SHOWN && !gains.isEmpty()) {
      int target =
          Collections.max(
              gains.keySet(), Comparator.comparingLong(gain).thenComparingDouble(id -> rank[id]));
      long gained = gain.applyAsLong(target);
      if (gained == 0) {
        break;
      }
      int others =
          (int) gained
              - (verdicts.isListed(target) && verdicts.depth(target) > DeepPage.MOST_CLICKS
                  ? 1
                  : 0);
      links.add(
          new DeepPage(
              listing.details(target).page(),
              listing.details(hubFor(target, gained)).page(),
              Math.max(0, others)));
      IntStream.of(requireNonNull(gains.remove(target))).forEach(deep::clear);
    }
    return links;
  }

  /**
   * A link from the start page reaches furthest. Where one from the page's own section does as
   * much, that is the natural one.
   */
  private int hubFor(int target, long gained) {
    int[] way = verdicts.wayBack(target).filter(id -> !verdicts.redirects(id)).toArray();
    return IntStream.of(way)
        .filter(
            id ->
                verdicts.depth(id) == 1
                    && deepWithin(DeepPage.MOST_CLICKS - 2, target).length == gained)
        .findFirst()
        .orElse(way[way.length - 1]);
  }

  /**
   * Two passes over the links give each page an upper bound of its gain, and the highest are tried.
   */
  private List<Integer> candidates() {
    IntColumn oneClick = new IntColumn();
    listing.forEachPage(
        page -> oneClick.set(page.id(), (int) targetsOf(page).filter(deep::get).count()));
    Comparator<int[]> byBound =
        Comparator.<int[]>comparingInt(each -> each[1]).thenComparingDouble(each -> rank[each[0]]);
    Queue<int[]> best = new PriorityQueue<>(byBound);
    listing.forEachPage(
        page -> {
          int id = page.id();
          if (verdicts.depth(id) > 1 && page.content() != null) {
            long bound =
                (deep.get(id) ? 1 : 0)
                    + oneClick.get(id)
                    + targetsOf(page).mapToLong(oneClick::get).sum();
            best.add(new int[] {id, (int) Math.min(Integer.MAX_VALUE, bound)});
            if (best.size() > TRIED) {
              best.remove();
            }
          }
        });
    return best.stream()
        .map(each -> each[0])
        .sorted(Comparator.comparing(listing::address))
        .toList();
  }

  /** Returns the pages that are still deep, of a page and those within so many clicks of it. */
  private int[] deepWithin(int clicks, int page) {
    BitSet near = new BitSet();
    near.set(page);
    for (int click = 0; click < clicks; click++) {
      for (int id : near.stream().filter(each -> verdicts.has(each, Mark.FETCHED)).toArray()) {
        targetsOf(listing.store().row(id)).forEach(near::set);
      }
    }
    return near.stream().filter(deep::get).toArray();
  }

  /** A redirect or a canonical costs no click. */
  private IntStream targetsOf(Row page) {
    Answer answer = page.answer();
    return IntStream.range(0, answer.links().size())
        .filter(answer::follows)
        .map(link -> verdicts.destination(answer.links().target(link)))
        .map(id -> verdicts.reason(id) == Reason.CANONICAL ? verdicts.canonical(id) : id);
  }
}
