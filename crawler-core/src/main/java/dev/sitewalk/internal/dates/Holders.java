package dev.sitewalk.internal.dates;

import dev.sitewalk.internal.page.Part;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** How many pages have a number in a {@link Part#role}, whether or not it has changed. */
final class Holders {
  private final Map<Integer, Integer> pages = new HashMap<>();

  /** Counts one page, for those of these roles that its parts have. */
  void count(Stream<Part> parts, Set<Integer> roles) {
    parts
        .map(Part::role)
        .filter(roles::contains)
        .distinct()
        .forEach(role -> pages.merge(role, 1, Integer::sum));
  }

  boolean isGoodShare(int role, int rises) {
    return 4 * rises >= pages.getOrDefault(role, 0);
  }

  void clear() {
    pages.clear();
  }
}
