package dev.sitewalk.internal.model;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A page's content as a set of {@link Part}s. They stay packed, since most are never looked at.
 *
 * @param selection the signature of the selectors that they were read with
 * @param matched a bit for each of its selectors that matched
 * @param packed runs of parts in one place: four bytes for their place and their count, and four
 *     for each value
 * @param excerpts of some parts that the version before lacked
 */
@SuppressWarnings("ArrayRecordComponent") // It has an equals of its own.
public record Parts(int selection, int matched, byte[] packed, List<Excerpt> excerpts) {
  /** Of a document that is not parsed, or a page that was hashed by another version. */
  public static final Parts NONE = new Parts(0, 0, new byte[0], List.of());

  private static final int REPEAT = 0x9E3779B9;
  private static final int RUN_HEADER = 4;
  private static final int COUNT_BITS = 7;
  private static final int LONGEST_RUN = (1 << COUNT_BITS) - 1;

  /** Gathers parts, with no object for each. */
  public static final class Builder {
    private long[] parts = new long[64];
    private int size;

    public Builder add(Part part) {
      add(Part.pack(part.kind(), part.slot(), part.value(), part.varies()));
      return this;
    }

    void add(long packed) {
      parts = size < parts.length ? parts : Arrays.copyOf(parts, 2 * size);
      parts[size++] = packed;
    }

    int size() {
      return size;
    }

    Part get(int at) {
      return Part.unpack(parts[at]);
    }

    public Parts build(int selection, int matched) {
      Arrays.sort(parts, 0, size);
      ByteBuffer out = ByteBuffer.allocate(size * (RUN_HEADER + Integer.BYTES));
      for (int i = 0, header = 0, count = 0, repeats = 0; i < size; i++) {
        // A second "Sold" in one place is a part of its own, so that a status can change to one
        // that the page has already.
        repeats = i > 0 && parts[i] == parts[i - 1] ? repeats + 1 : 0;
        if (repeats > 0 && !get(i).kind().isText() && get(i).kind() != Part.Kind.NUMBER) {
          continue;
        }
        if (i == 0 || parts[i] >>> 32 != parts[i - 1] >>> 32 || count == LONGEST_RUN) {
          header = out.position();
          count = 0;
          out.putInt(0);
        }
        out.putInt(header, (int) (parts[i] >>> 32) << COUNT_BITS | ++count)
            .putInt((int) parts[i] + repeats * REPEAT);
      }
      return new Parts(selection, matched, Arrays.copyOf(out.array(), out.position()), List.of());
    }
  }

  public Parts with(List<Excerpt> excerpts) {
    return new Parts(selection, matched, packed, excerpts);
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
        parts.add(
            Part.unpack(
                (long) (header >>> COUNT_BITS) << 32 | Integer.toUnsignedLong(in.getInt())));
      }
    }
    return parts;
  }

  public Set<Integer> values() {
    return list().stream().map(Part::value).collect(Collectors.toSet());
  }

  public boolean anyVaries() {
    ByteBuffer in = ByteBuffer.wrap(packed);
    for (int at = 0;
        at < packed.length;
        at += RUN_HEADER + Integer.BYTES * (in.getInt(at) & LONGEST_RUN)) {
      if ((in.getInt(at) >>> COUNT_BITS & 1) != 0) {
        return true;
      }
    }
    return false;
  }

  /** Returns these parts, with more of them known to differ from load to load. */
  public Parts varying(Predicate<Part> varies) {
    Builder marked = new Builder();
    list().forEach(part -> marked.add(varies.test(part) ? part.withVaries(true) : part));
    return marked.build(selection, matched);
  }

  public boolean isKnown() {
    return selection != 0;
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
