package dev.sitewalk.internal.graph;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A page through which several listed ones are reached is real, however little it says. */
public final class ContentsPages {
  private static final int PAGES_BEHIND = 3;

  private ContentsPages() {}

  public static Set<Integer> among(List<Integer> ids, Verdicts verdicts) {
    if (ids.isEmpty()) {
      return Set.of();
    }
    Map<Integer, Long> ledTo =
        verdicts
            .listed()
            .mapToObj(verdicts::referrer)
            .filter(Set.copyOf(ids)::contains)
            .collect(Collectors.groupingBy(id -> id, Collectors.counting()));
    ledTo.values().removeIf(pages -> pages < PAGES_BEHIND);
    return ledTo.keySet();
  }
}
