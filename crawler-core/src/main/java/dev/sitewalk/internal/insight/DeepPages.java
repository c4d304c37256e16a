package dev.sitewalk.internal.insight;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.compare.DeepPage;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Outlinks;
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
import java.util.stream.Stream;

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
   * Returns the page that should get the new link: the target's section page, one click from the
   * start, if that brings as many pages within reach, or else the start page.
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
   * Returns the pages that are best by either of two quick estimates. One counts a deep page for
   * every way to it, and so overrates a section with a shared menu. The other counts it only for
   * its shortest way, and so overlooks links that lead back.
   */
  private List<Integer> candidates() {
    IntColumn oneClick = new IntColumn();
    IntColumn byEveryWay = new IntColumn();
    IntColumn byShortestWay = new IntColumn();
    listing.forEachPage(
        page -> oneClick.set(page.id(), (int) targetsOf(page).filter(deep::get).count()));
    listing.forEachPage(
        page ->
            byEveryWay.set(
                page.id(),
                (int)
                    Math.min(
                        Integer.MAX_VALUE,
                        (deep.get(page.id()) ? 1L : 0)
                            + oneClick.get(page.id())
                            + targetsOf(page).mapToLong(oneClick::get).sum())));
    deep.stream()
        .flatMap(
            id ->
                verdicts
                    .wayBack(id)
                    .filter(step -> !verdicts.redirects(step))
                    .limit(DeepPage.MOST_CLICKS))
        .forEach(step -> byShortestWay.set(step, byShortestWay.get(step) + 1));
    return Stream.of(byEveryWay, byShortestWay)
        .flatMap(this::bestBy)
        .distinct()
        .sorted(Comparator.comparing(listing::address))
        .toList();
  }

  private Stream<Integer> bestBy(IntColumn estimate) {
    Queue<Integer> best =
        new PriorityQueue<>(
            Comparator.<Integer>comparingInt(estimate::get).thenComparingDouble(id -> rank[id]));
    estimate
        .ids()
        .filter(id -> verdicts.depth(id) > 1 && !verdicts.redirects(id))
        .forEach(
            id -> {
              best.add(id);
              if (best.size() > TRIED / 2) {
                best.remove();
              }
            });
    return best.stream();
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
    Outlinks out = page.answer().outlinks();
    return IntStream.range(0, out.links().size())
        .filter(
            link ->
                out.follows(link)
                    || listing.rules().settings().isOn(CrawlSettings.Key.FOLLOW_NOFOLLOW))
        .map(link -> verdicts.destination(out.links().target(link)))
        .flatMap(
            id ->
                verdicts.reason(id) == Reason.CANONICAL
                    ? IntStream.of(id, verdicts.canonical(id))
                    : IntStream.of(id));
  }
}
