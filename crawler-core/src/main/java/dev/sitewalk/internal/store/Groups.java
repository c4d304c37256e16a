package dev.sitewalk.internal.store;

import dev.sitewalk.internal.text.Hashes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Gathers URL ids by a hash, in eight bytes each. Only 35 bits of the hash count, so two members
 * may now and then not belong together.
 */
public final class Groups {
  private static final int ID_BITS = 29;

  private final LongStream.Builder members = LongStream.builder();

  public void add(long hash, int id) {
    members.add(Hashes.mix(hash, 0) << ID_BITS | id);
  }

  /**
   * Returns the groups that have at least so many ids, each in order. Nothing can be added
   * afterwards.
   */
  public List<int[]> ofAtLeast(int size) {
    long[] sorted = members.build().sorted().toArray();
    List<int[]> groups = new ArrayList<>();
    for (int from = 0, to = 0; from < sorted.length; from = to) {
      while (to < sorted.length && sorted[to] >>> ID_BITS == sorted[from] >>> ID_BITS) {
        to++;
      }
      if (to - from >= size) {
        groups.add(
            Arrays.stream(sorted, from, to)
                .mapToInt(member -> (int) (member & ((1 << ID_BITS) - 1)))
                .toArray());
      }
    }
    return groups;
  }
}
