package dev.sitewalk.internal.dates;

import dev.sitewalk.internal.model.Difference;
import dev.sitewalk.internal.model.Part;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A part that came, and one that went from the same place, which it may have replaced. */
record Replacement(Part from, Part to) {
  /** In a place where more went, only so many are tried with each that came. */
  private static final int MAX_CANDIDATES = 64;

  static Stream<Replacement> in(Difference changes, Predicate<Part.Kind> kinds) {
    Stream<Part> removed = changes.removed().stream().filter(part -> kinds.test(part.kind()));
    Map<Integer, List<Part>> went = removed.collect(Collectors.groupingBy(Part::place));
    return changes.added().stream()
        .flatMap(
            to ->
                went.getOrDefault(to.place(), List.of()).stream()
                    .limit(MAX_CANDIDATES)
                    .map(from -> new Replacement(from, to)));
  }

  /** Returns by how much the value has moved. */
  int step() {
    return to.value() - from.value();
  }
}
