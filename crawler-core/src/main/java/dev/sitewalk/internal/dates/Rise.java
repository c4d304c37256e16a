package dev.sitewalk.internal.dates;

import dev.sitewalk.internal.page.Difference;
import dev.sitewalk.internal.page.Part;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A part that has replaced another in its place. */
record Rise(Part from, Part to) {
  /** A list's numbers share a place, and are paired by size. */
  static List<Rise> in(Difference difference) {
    Map<Integer, List<Part>> removed = byPlace(difference.removed());
    List<Rise> rises = new ArrayList<>();
    byPlace(difference.added())
        .forEach(
            (place, now) -> {
              List<Part> then = removed.getOrDefault(place, List.of());
              for (int i = 0; i < now.size() && now.size() == then.size(); i++) {
                rises.add(new Rise(then.get(i), now.get(i)));
              }
            });
    return rises;
  }

  /** Returns the least that the numbers of each {@link Part#role} have risen by. */
  static Map<Integer, Integer> byRole(List<Rise> rises) {
    return rises.stream().collect(Collectors.toMap(rise -> rise.to.role(), Rise::by, Math::min));
  }

  /** Returns 0 if it has fallen, or is no whole number. */
  int by() {
    return to.riseFrom(from);
  }

  private static Map<Integer, List<Part>> byPlace(List<Part> parts) {
    return parts.stream()
        .sorted(Comparator.comparingInt(Part::value))
        .collect(Collectors.groupingBy(Part::place));
  }
}
