package dev.sitewalk.internal.insight;

import dev.sitewalk.compare.Comparison;
import dev.sitewalk.compare.CoverageMap;
import dev.sitewalk.compare.HeadToHead;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Sections;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.Section;
import dev.sitewalk.text.Addresses;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Two strategies' fetches beside each other: what each reached alone, and the map of both. */
final class StrategyPair {
  private static final int EARLY_PERCENT = 25;
  private static final int SECTIONS_ON_THE_MAP = 40;
  private static final int MAX_DOTS = 100_000;

  private final Listing listing;
  private final Sections sections;
  private final FetchOrder first;
  private final FetchOrder second;

  StrategyPair(Listing listing, Sections sections, List<FetchOrder> orders) {
    List<FetchOrder> classic =
        Stream.of(Strategy.BFS, Strategy.DFS)
            .flatMap(
                strategy -> orders.stream().filter(order -> order.strategy() == strategy).limit(1))
            .toList();
    List<FetchOrder> pair = classic.size() == 2 ? classic : orders;
    this.listing = listing;
    this.sections = sections;
    this.first = pair.get(0);
    this.second = pair.get(Math.min(1, pair.size() - 1));
  }

  /** Strategies that both finish the site end level, so they are compared on the way there. */
  HeadToHead headToHead(int budget) {
    int percent = reached(first, budget).equals(reached(second, budget)) ? EARLY_PERCENT : 100;
    int fetches = Comparison.fetchesAt(percent, budget);
    BitSet one = reached(first, fetches);
    BitSet other = reached(second, fetches);
    return new HeadToHead(
        percent,
        (int) one.stream().filter(other::get).count(),
        side(first, one, other),
        side(second, other, one));
  }

  CoverageMap map(IntPredicate pages, IntUnaryOperator depths) {
    List<Integer> shown = sections.largest(SECTIONS_ON_THE_MAP);
    int count = (int) listing.verdicts().ids().filter(pages).count();
    int step = 1 + (count - 1) / MAX_DOTS;
    IntColumn firstAt = places(first);
    IntColumn secondAt = places(second);
    AtomicInteger seen = new AtomicInteger();
    return new CoverageMap(
        Stream.concat(Stream.of(0), shown.stream()).map(sections::name).toList(),
        LazyList.ofIds(
            (count + step - 1) / step,
            each ->
                listing
                    .store()
                    .forEachIdByUrl(
                        id -> {
                          if (pages.test(id) && seen.getAndIncrement() % step == 0) {
                            each.accept(id);
                          }
                        }),
            id ->
                new CoverageMap.Dot(
                    () -> listing.address(id),
                    shown.indexOf(sections.of(id)) + 1,
                    depths.applyAsInt(id),
                    firstAt.get(id),
                    secondAt.get(id))),
        count);
  }

  private HeadToHead.Side side(FetchOrder order, BitSet own, BitSet other) {
    BitSet othersSections = new BitSet();
    other.stream().map(sections::of).forEach(othersSections::set);
    IntColumn counts = new IntColumn();
    own.stream()
        .map(sections::of)
        .filter(section -> !othersSections.get(section))
        .forEach(section -> counts.set(section, counts.get(section) + 1));
    return new HeadToHead.Side(
        order.strategy(),
        LazyList.ofIds(
            () -> order.order().filter(id -> own.get(id) && !other.get(id)),
            id -> listing.details(id).page()),
        LazyList.ofIds(
            () ->
                counts
                    .ids()
                    .boxed()
                    .sorted(Comparator.comparingInt(section -> -counts.get(section)))
                    .mapToInt(section -> section),
            section ->
                new Section(
                    Addresses.readable(sections.name(section)), counts.get(section), List.of())));
  }

  private BitSet reached(FetchOrder order, int fetches) {
    BitSet ids = new BitSet();
    order.order().limit(fetches).filter(listing.verdicts()::isListed).forEach(ids::set);
    return ids;
  }

  private static IntColumn places(FetchOrder order) {
    IntColumn places = new IntColumn();
    IntStream.range(0, order.length())
        .forEach(place -> places.set(order.ids().get(place), place + 1));
    return places;
  }
}
