package dev.sitewalk.internal.insight;

import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.result.Finding;
import dev.sitewalk.text.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Findings about listed pages that have something in common. */
final class PageGroups {
  private PageGroups() {}

  /**
   * Returns a finding for each group, the largest first. A copy whose original is not listed leaves
   * nothing to fix.
   *
   * @param firstOf gives the first page of a page's group, or 0 for that one and for a page in none
   */
  static List<Finding> of(
      Listing listing, Finding.Kind kind, IntUnaryOperator firstOf, IntFunction<Message> detail) {
    Verdicts verdicts = listing.verdicts();
    // Each is a group's first page, then a member.
    long[] members =
        verdicts
            .listed()
            .filter(id -> firstOf.applyAsInt(id) != 0)
            .mapToLong(id -> (long) firstOf.applyAsInt(id) << 32 | id)
            .sorted()
            .toArray();
    List<int[]> groups = new ArrayList<>();
    for (int from = 0, to = 0; from < members.length; from = to) {
      int first = (int) (members[from] >>> 32);
      while (to < members.length && members[to] >>> 32 == first) {
        to++;
      }
      int[] group =
          IntStream.concat(
                  IntStream.of(first).filter(verdicts::isListed),
                  Arrays.stream(members, from, to).mapToInt(member -> (int) member))
              .toArray();
      if (group.length > 1) {
        groups.add(group);
      }
    }
    groups.sort(Comparator.comparingInt(group -> -group.length));
    return new LazyList<>(
        groups.size(),
        index -> {
          int[] group = groups.get(index);
          return new Finding(
              kind,
              listing.address(group[0]),
              detail.apply(group[0]),
              new LazyList<>(group.length - 1, other -> listing.address(group[other + 1])));
        });
  }
}
