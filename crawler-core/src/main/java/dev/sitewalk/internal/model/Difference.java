package dev.sitewalk.internal.model;

import static java.util.stream.Collectors.toSet;

import com.carrotsearch.hppc.IntIntHashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The parts that came and went between two versions of a page, less those that always vary. */
public record Difference(List<Part> added, List<Part> removed) {
  public static final Difference NONE = new Difference(List.of(), List.of());

  /**
   * A part that varied last time counts as new if it is steady now: it was an edit that some cache
   * had not caught up with.
   */
  public static Difference of(Parts before, Parts after) {
    List<Part> then = before.list();
    List<Part> now = after.list();
    List<Part> came =
        now.stream()
            .filter(isSteadyAndNotIn(then.stream().filter(part -> !part.varies())))
            .toList();
    List<Part> gone = then.stream().filter(isSteadyAndNotIn(now.stream())).toList();

    // Yesterday's quotation is not "removed" if its slot now holds a new part that varies.
    Set<Part> inPlaceThen = new HashSet<>(then);
    IntIntHashMap standIns = new IntIntHashMap();
    now.stream()
        .filter(part -> part.varies() && !inPlaceThen.contains(part.withVaries(false)))
        .forEach(part -> standIns.addTo(part.place(), 1));
    Stream.concat(then.stream().filter(Part::varies), gone.stream())
        .forEach(part -> standIns.addTo(part.place(), -1));
    return new Difference(
        withoutNewArrangements(came.stream(), then),
        withoutNewArrangements(gone.stream().filter(part -> standIns.get(part.place()) < 0), now));
  }

  private static Predicate<Part> isSteadyAndNotIn(Stream<Part> parts) {
    Set<Integer> values = parts.map(Part::value).collect(toSet());
    return part -> !part.varies() && !values.contains(part.value());
  }

  /** A new list item counts as new text, and must not count as a new order too. */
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
    Difference ofKind = without(part -> part.kind() != kind);
    return Math.max(ofKind.added.size(), ofKind.removed.size());
  }
}
