package dev.sitewalk.internal.page;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A page's content as a set of {@link Part}s. They stay packed, since most are never looked at. */
public final class Parts {
  /** Of a document that is not parsed, or a page that was hashed by another version. */
  public static final Parts NONE = new Parts(0, 0, new byte[0], List.of());

  private static final int REPEAT = 0x9E3779B9;
  private static final int RUN_HEADER = 4;
  private static final int COUNT_BITS = 7;
  private static final int LONGEST_RUN = (1 << COUNT_BITS) - 1;

  private final int selection;
  private final int matched;
  private final byte[] packed;
  private final List<Excerpt> excerpts;

  /**
   * Takes stored parts.
   *
   * @param selection the {@link Selection#signature} that they were read with
   * @param matched a bit for each of its selectors that matched
   * @param packed runs of parts in one place: four bytes for their {@link Part#header} and their
   *     count, and four for each value
   * @param excerpts of some parts that the version before lacked
   */
  public Parts(int selection, int matched, byte[] packed, List<Excerpt> excerpts) {
    this.excerpts = excerpts;
    this.selection = selection;
    this.matched = matched;
    this.packed = packed;
  }

  static Parts of(int selection, int matched, List<Part> parts) {
    long[] sorted = new long[parts.size()];
    for (int i = 0; i < sorted.length; i++) {
      sorted[i] = sortKey(parts.get(i));
    }
    Arrays.sort(sorted);
    numberRepeats(sorted);
    ByteBuffer out = ByteBuffer.allocate(sorted.length * (RUN_HEADER + Integer.BYTES));
    for (int i = 0, header = 0, count = 0; i < sorted.length; i++) {
      if (i == 0 || sorted[i] != sorted[i - 1]) {
        if (i == 0 || sorted[i] >>> 32 != sorted[i - 1] >>> 32 || count == LONGEST_RUN) {
          header = out.position();
          count = 0;
          out.putInt(0);
        }
        count++;
        out.putInt(header, (int) (sorted[i] >>> 32) << COUNT_BITS | count).putInt((int) sorted[i]);
      }
    }
    return new Parts(selection, matched, Arrays.copyOf(out.array(), out.position()), List.of());
  }

  /**
   * A second "Sold" in one place is a part of its own, so that a status can change to one that the
   * page has already.
   */
  private static void numberRepeats(long[] sorted) {
    boolean any = false;
    for (int first = 0, next; first < sorted.length; first = next) {
      for (next = first + 1; next < sorted.length && sorted[next] == sorted[first]; next++) {
        Part part = Part.unpack((int) (sorted[next] >>> 32), (int) sorted[next]);
        if (part.kind().isText() || part.kind() == Part.Kind.NUMBER) {
          sorted[next] = sortKey(part.plus((next - first) * REPEAT));
          any = true;
        }
      }
    }
    if (any) {
      Arrays.sort(sorted);
    }
  }

  private static long sortKey(Part part) {
    return (long) part.header() << 32 | Integer.toUnsignedLong(part.value());
  }

  public Parts with(List<Excerpt> excerpts) {
    return new Parts(selection, matched, packed, excerpts);
  }

  public List<Excerpt> excerpts() {
    return excerpts;
  }

  /** Returns the first of the excerpts that is of one of these parts. */
  public Optional<Excerpt> excerptOf(List<Part> parts) {
    Set<Integer> values = parts.stream().map(Part::value).collect(Collectors.toSet());
    return excerpts.stream().filter(excerpt -> values.contains(excerpt.value())).findFirst();
  }

  public List<Part> list() {
    List<Part> parts = new ArrayList<>();
    for (ByteBuffer in = ByteBuffer.wrap(packed); in.hasRemaining(); ) {
      int header = in.getInt();
      for (int count = header & LONGEST_RUN; count > 0; count--) {
        parts.add(Part.unpack(header >>> COUNT_BITS, in.getInt()));
      }
    }
    return parts;
  }

  public Set<Integer> values() {
    return list().stream().map(Part::value).collect(Collectors.toSet());
  }

  public boolean anyVaries() {
    return list().stream().anyMatch(Part::varies);
  }

  /** Returns these parts, with more of them known to differ from load to load. */
  public Parts varying(Predicate<Part> varies) {
    return of(
        selection,
        matched,
        list().stream().map(part -> varies.test(part) ? part.withVaries(true) : part).toList());
  }

  public boolean isKnown() {
    return selection != 0;
  }

  public int selection() {
    return selection;
  }

  public int matched() {
    return matched;
  }

  public byte[] packed() {
    return packed;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Parts parts
        && selection == parts.selection
        && matched == parts.matched
        && Arrays.equals(packed, parts.packed);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(packed);
  }
}
