package dev.sitewalk.internal.store;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An int for each URL id, zero until set. Takes no memory for stretches of zeros and one byte an id
 * while values are small, so a verdict for each of millions of URLs fits in a small heap.
 */
public final class IntColumn {
  private static final int SHIFT = 14;
  private static final int CHUNK = 1 << SHIFT;

  /** Each is null, a byte[] or an int[]. */
  private @Nullable Object[] chunks = new Object[4];

  /** All values from this id on are zero. */
  private int end;

  public int get(int id) {
    Object chunk = id >>> SHIFT < chunks.length ? chunks[id >>> SHIFT] : null;
    if (chunk instanceof byte[] small) {
      return small[id & (CHUNK - 1)] & 0xFF;
    }
    return chunk == null ? 0 : ((int[]) chunk)[id & (CHUNK - 1)];
  }

  public void set(int id, int value) {
    if (value == get(id)) {
      return;
    }
    end = Math.max(end, id + 1);
    Object chunk = chunk(id >>> SHIFT);
    if (chunk instanceof byte[] small) {
      if (value >>> 8 == 0) {
        small[id & (CHUNK - 1)] = (byte) value;
        return;
      }
      int[] wide = new int[CHUNK];
      Arrays.setAll(wide, i -> small[i] & 0xFF);
      chunks[id >>> SHIFT] = chunk = wide;
    }
    ((int[]) chunk)[id & (CHUNK - 1)] = value;
  }

  /** Returns the ids whose value is not zero, in order. */
  public IntStream ids() {
    return IntStream.range(0, end).filter(id -> get(id) != 0);
  }

  /** Returns a column that is 1 for these ids. */
  public static IntColumn of(IntStream ids) {
    IntColumn column = new IntColumn();
    ids.forEach(id -> column.set(id, 1));
    return column;
  }

  /** Returns a copy with zeros for the ids that are not kept. */
  public IntColumn filter(IntPredicate kept) {
    IntColumn column = new IntColumn();
    ids().filter(kept).forEach(id -> column.set(id, get(id)));
    return column;
  }

  int chunkCount() {
    return chunks.length;
  }

  /** Returns a chunk as stored: a byte or four big-endian bytes an id. Null stands for zeros. */
  byte @Nullable [] export(int index) {
    if (chunks[index] instanceof int[] wide) {
      ByteBuffer bytes = ByteBuffer.allocate(CHUNK * Integer.BYTES);
      bytes.asIntBuffer().put(wide);
      return bytes.array();
    }
    return (byte[]) chunks[index];
  }

  void restore(int index, byte[] bytes) {
    chunk(index);
    end = Math.max(end, (index + 1) << SHIFT);
    if (bytes.length == CHUNK) {
      chunks[index] = bytes;
    } else {
      int[] wide = new int[CHUNK];
      ByteBuffer.wrap(bytes).asIntBuffer().get(wide);
      chunks[index] = wide;
    }
  }

  private Object chunk(int index) {
    if (index >= chunks.length) {
      chunks = Arrays.copyOf(chunks, index + index / 4 + 1);
    }
    Object chunk = chunks[index];
    if (chunk == null) {
      chunks[index] = chunk = new byte[CHUNK];
    }
    return chunk;
  }
}
