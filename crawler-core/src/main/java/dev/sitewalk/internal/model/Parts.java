package dev.sitewalk.internal.model;

import com.carrotsearch.hppc.LongArrayList;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A page's content as a set of {@link Part}s. They stay packed, since most are never looked at.
 *
 * @param selection the signature of the selectors that they were read with
 * @param matched a bit for each of its selectors that matched
 * @param packed runs of parts in one place: an int for the place and the count, then each value
 * @param excerpts of some parts that the version before lacked
 */
public record Parts(int selection, int matched, ByteBuffer packed, List<Excerpt> excerpts) {
  /** Of a document that is not parsed, or a page that was hashed by another version. */
  public static final Parts NONE = of(Stream.empty(), 0, 0);

  private static final int REPEAT = 0x9E3779B9;
  private static final int COUNT_BITS = 7;
  private static final int LONGEST_RUN = (1 << COUNT_BITS) - 1;

  /** Gathers parts, with no object for each. */
  public static final class Builder {
    final LongArrayList all = new LongArrayList(64);

    public void add(Part part) {
      all.add(Part.pack(part.kind(), part.slot(), part.value(), part.varies()));
    }

    List<Part> takeAll() {
      List<Part> parts = LongStream.of(all.toArray()).mapToObj(Part::unpack).toList();
      all.clear();
      return parts;
    }

    public Parts build(int selection, int matched) {
      long[] parts = all.buffer;
      Arrays.sort(parts, 0, all.size());
      int[] out = new int[2 * all.size()];
      int size = 0;
      for (int i = 0, header = 0, repeats = 0; i < all.size(); i++) {
        // A second "Sold" in one place is a part of its own, so that a status can change to one
        // that the page has already.
        repeats = i > 0 && parts[i] == parts[i - 1] ? repeats + 1 : 0;
        if (repeats > 0 && !Part.unpack(parts[i]).kind().mayRepeat()) {
          continue;
        }
        int place = (int) (parts[i] >>> Integer.SIZE) << COUNT_BITS;
        if (i == 0 || (out[header] ^ place) >= LONGEST_RUN) {
          header = size++;
          out[header] = place;
        }
        out[header]++;
        out[size++] = (int) parts[i] + repeats * REPEAT;
      }
      ByteBuffer packed = ByteBuffer.allocate(size * Integer.BYTES);
      packed.asIntBuffer().put(out, 0, size);
      return new Parts(selection, matched, packed, List.of());
    }
  }

  static Parts of(Stream<Part> parts, int selection, int matched) {
    Builder builder = new Builder();
    parts.forEach(builder::add);
    return builder.build(selection, matched);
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
    for (IntBuffer in = packed.asIntBuffer(); in.hasRemaining(); ) {
      int header = in.get();
      for (int count = header & LONGEST_RUN; count > 0; count--) {
        parts.add(partOf(header, in.get()));
      }
    }
    return parts;
  }

  private static Part partOf(int header, int value) {
    return Part.unpack((long) (header >>> COUNT_BITS) << 32 | Integer.toUnsignedLong(value));
  }

  public Set<Integer> values() {
    return list().stream().map(Part::value).collect(Collectors.toSet());
  }

  public boolean anyVaries() {
    return packed.hasRemaining() && partOf(packed.getInt(0), 0).varies();
  }

  /** Returns these parts, with more of them known to differ from load to load. */
  public Parts varying(Predicate<Part> varies) {
    Stream<Part> marked =
        list().stream().map(part -> part.withVaries(part.varies() || varies.test(part)));
    return of(marked, selection, matched);
  }

  public boolean isKnown() {
    return selection != 0;
  }
}
