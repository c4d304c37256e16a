package dev.sitewalk.internal.store;

import dev.sitewalk.internal.page.LinkKind;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A page's link targets as URL ids, in document order, each with its kind. */
public final class Links {
  public static final Links NONE = new Links(new int[0]);

  /** Four bits hold the kind, which leaves room for this many URLs. */
  static final int MAX_ID = Integer.MAX_VALUE >> 4;

  private final int[] packed;

  Links(int[] packed) {
    this.packed = packed;
  }

  static int pack(int target, LinkKind kind) {
    return target << 4 | kind.code();
  }

  public int size() {
    return packed.length;
  }

  public int target(int index) {
    return packed[index] >>> 4;
  }

  public LinkKind kind(int index) {
    return LinkKind.ofCode(packed[index] & 15);
  }

  /** Returns the first target of such a kind, or 0. */
  public int first(Predicate<LinkKind> kind) {
    for (int i = 0; i < packed.length; i++) {
      if (kind.test(kind(i))) {
        return target(i);
      }
    }
    return 0;
  }

  /** Returns the targets of earlier links that these lack. */
  public IntStream lostFrom(Links earlier) {
    int[] kept = targets().sorted().toArray();
    return earlier.targets().filter(target -> Arrays.binarySearch(kept, target) < 0);
  }

  public boolean lacksMostOf(Links earlier) {
    return 2 * lostFrom(earlier).count() > earlier.size();
  }

  public IntStream targets() {
    return IntStream.range(0, packed.length).map(this::target);
  }

  public IntStream targets(LinkKind kind) {
    return IntStream.range(0, packed.length).filter(i -> kind(i) == kind).map(this::target);
  }

  /** Returns these links with those that came from headers replaced. */
  public Links withHeaderLinks(Links fromHeaders) {
    IntStream fromBody =
        IntStream.range(0, packed.length).filter(i -> !kind(i).isFromHeader()).map(i -> packed[i]);
    return new Links(IntStream.concat(fromBody, IntStream.of(fromHeaders.packed)).toArray());
  }

  /** Returns these links with other ids for their targets. */
  public Links withTargets(IntUnaryOperator other) {
    return new Links(
        IntStream.range(0, packed.length)
            .map(i -> pack(other.applyAsInt(target(i)), kind(i)))
            .toArray());
  }

  int[] packed() {
    return packed;
  }
}
