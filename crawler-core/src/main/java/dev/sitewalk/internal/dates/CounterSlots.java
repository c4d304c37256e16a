package dev.sitewalk.internal.dates;

import static dev.sitewalk.internal.model.Part.Kind.NUMBER;

import dev.sitewalk.internal.model.Difference;
import dev.sitewalk.internal.model.Part;
import dev.sitewalk.internal.model.Parts;
import dev.sitewalk.internal.store.Bucket;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Finds counters and ages: numbers that changed in a slot where that happened on most pages that
 * have it, or that rose alike on many pages.
 */
final class CounterSlots {
  private static final int LEAST_PAGES = 3;
  private static final int LARGEST_RISE = 100_000;
  private static final int MAX_REMEMBERED = 2000;

  private final Frequencies ticked = new Frequencies();
  private final Frequencies holders = new Frequencies();
  private final Frequencies came = new Frequencies();

  /**
   * The slots whose numbers changed on most pages in one earlier run, and in two. Only those of two
   * runs count without new evidence.
   */
  private final Set<Long> once = new LinkedHashSet<>();

  private final Set<Long> twice = new LinkedHashSet<>();
  private final int many;

  CounterSlots(Bucket lastRun, int many) {
    this.many = many;
    lastRun.list("ticked once").forEach(slot -> once.add(Long.valueOf(slot)));
    lastRun.list("ticked twice").forEach(slot -> twice.add(Long.valueOf(slot)));
  }

  void save(Bucket bucket) {
    List<Long> now =
        ticked.atLeast(LEAST_PAGES).filter(this::hasTickedOnMost).sorted().boxed().toList();
    save(bucket, "ticked once", once, now.stream());
    save(bucket, "ticked twice", twice, now.stream().filter(once::contains));
  }

  private static void save(Bucket bucket, String name, Set<Long> earlier, Stream<Long> now) {
    bucket.setList(
        name, Stream.concat(now, earlier.stream()).distinct().limit(MAX_REMEMBERED).toList());
  }

  /** Counts a page that has changed. */
  void count(Difference changes, Parts now) {
    Stream<Part> replaced = Replacement.in(changes, NUMBER::equals).map(Replacement::to);
    Stream<Part> varying = numbers(now.list()).filter(Part::varies);
    ticked.add(Stream.concat(replaced, varying).mapToLong(Part::place));
    came.add(numbers(changes.added()).mapToLong(Part::value));
  }

  /** Returns whether any slot may be a counter's, so that the pages with it must be counted. */
  boolean needsHolders() {
    return ticked.atLeast(LEAST_PAGES).findAny().isPresent();
  }

  /** Counts a page that was seen in both runs, whether or not it has changed. */
  void countHolder(Parts parts) {
    LongStream slots = numbers(parts.list()).mapToLong(Part::place);
    holders.add(slots.filter(slot -> ticked.of(slot) >= LEAST_PAGES));
  }

  /** Returns what is left of a page's changes. */
  Difference own(Difference changes) {
    Set<Part> risen =
        Replacement.in(changes, NUMBER::equals)
            .filter(each -> each.step() > 0 && each.step() < LARGEST_RISE)
            .filter(each -> came.of(each.to().value()) >= many)
            .flatMap(each -> Stream.of(each.from(), each.to()))
            .collect(Collectors.toSet());
    LongPredicate ticks = slot -> twice.contains(slot) || hasTickedOnMost(slot);
    return changes.without(part -> risen.contains(part) || ticks.test(part.place()));
  }

  private boolean hasTickedOnMost(long slot) {
    return ticked.of(slot) >= LEAST_PAGES && 2 * ticked.of(slot) > holders.of(slot);
  }

  private static Stream<Part> numbers(List<Part> parts) {
    return parts.stream().filter(part -> part.kind() == NUMBER);
  }
}
