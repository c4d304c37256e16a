package dev.sitewalk.internal.model;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The parts that came and went between two versions of a page, less those that differ on every
 * load.
 */
public record Difference(List<Part> added, List<Part> removed) {
  public static final Difference NONE = new Difference(List.of(), List.of());

  /**
   * A part that varied last time counts as new if it is steady now: it was an edit that some cache
   * had not caught up with.
   */
  public static Difference of(Parts before, Parts after) {
    List<Part> then = before.list();
    List<Part> now = after.list();
    Set<Integer> steadyThen =
        then.stream().filter(part -> !part.varies()).map(Part::value).collect(toSet());
    Set<Integer> valuesNow = now.stream().map(Part::value).collect(toSet());
    // The old quotation of the day is not "removed" if its slot now holds a part that is known to
    // vary.
    Set<Part> inPlaceThen = new HashSet<>(then);
    Map<Integer, Integer> standIns = new HashMap<>();
    now.stream()
        .filter(part -> part.varies() && !inPlaceThen.contains(part.withVaries(false)))
        .forEach(part -> standIns.merge(part.place(), 1, Integer::sum));
    then.stream()
        .filter(Part::varies)
        .forEach(part -> standIns.merge(part.place(), -1, Integer::sum));
    List<Part> gone =
        then.stream().filter(part -> !part.varies() && !valuesNow.contains(part.value())).toList();
    gone.forEach(part -> standIns.merge(part.place(), -1, Integer::sum));
    return new Difference(
        withoutNewArrangements(
            now.stream().filter(part -> !part.varies() && !steadyThen.contains(part.value())),
            then),
        withoutNewArrangements(
            gone.stream().filter(part -> standIns.getOrDefault(part.place(), 0) < 0), now));
  }

  /**
   * Drops arrangements that only one version has. A new list item already counts as new text, and
   * must not count as a new order too.
   */
  private static List<Part> withoutNewArrangements(Stream<Part> parts, List<Part> other) {
    Set<Integer> places = other.stream().map(Part::place).collect(toSet());
    return parts
        .filter(part -> part.kind() != Part.Kind.ARRANGEMENT || places.contains(part.place()))
        .toList();
  }

  public boolean isEmpty() {
    return added.isEmpty() && removed.isEmpty();
  }

  public Stream<Part> all() {
    return Stream.concat(added.stream(), removed.stream());
  }

  public Difference without(Predicate<Part> unwanted) {
    return new Difference(
        added.stream().filter(unwanted.negate()).toList(),
        removed.stream().filter(unwanted.negate()).toList());
  }

  public boolean isOnlyNumbers() {
    return all().allMatch(part -> part.kind() == Part.Kind.NUMBER);
  }

  /** Returns how many parts of a kind changed. One that was replaced counts once. */
  public int count(Part.Kind kind) {
    return (int)
        Math.max(
            added.stream().filter(part -> part.kind() == kind).count(),
            removed.stream().filter(part -> part.kind() == kind).count());
  }
}
