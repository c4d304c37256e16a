package dev.sitewalk.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Bytes being written or read in the store's encoding: varints, fixed longs and counted UTF-8,
 * ended by a CRC. Reading past the end of a record or a group gives zeros and empty values, and
 * what a reader leaves unread is skipped. So a field can be added at the end of either without a
 * new format.
 */
final class RecordBuffer {
  private ByteBuffer bytes;

  RecordBuffer(int capacity) {
    bytes = ByteBuffer.allocate(capacity);
  }

  private RecordBuffer(ByteBuffer bytes) {
    this.bytes = bytes;
  }

  /** Opens stored bytes for reading, or returns null if they are not what was written. */
  static @Nullable RecordBuffer open(byte[] stored) {
    int length = stored.length - Integer.BYTES;
    ByteBuffer bytes = ByteBuffer.wrap(stored);
    return length >= 0 && bytes.getInt(length) == crc(stored, length)
        ? new RecordBuffer(bytes.limit(length))
        : null;
  }

  /** Writes some fields behind their length. */
  RecordBuffer putGroup(Runnable fields) {
    int start = bytes.position();
    fields.run();
    int length = bytes.position() - start;
    // The length is written behind the fields, and then changes places with them.
    putNumber(length);
    byte[] head = Arrays.copyOfRange(bytes.array(), start + length, bytes.position());
    System.arraycopy(bytes.array(), start, bytes.array(), start + head.length, length);
    bytes.put(start, head);
    return this;
  }

  <T> T getGroup(Supplier<T> fields) {
    int length = getInt();
    int outer = bytes.limit();
    bytes.limit(bytes.position() + length);
    T value = fields.get();
    bytes.position(bytes.limit()).limit(outer);
    return value;
  }

  /** Writes a group, or for null a mark that there is none. */
  <T> RecordBuffer putOptional(@Nullable T value, Consumer<T> fields) {
    putFlag(value != null);
    return value == null ? this : putGroup(() -> fields.accept(value));
  }

  <T> @Nullable T getOptional(Supplier<T> fields) {
    return getFlag() ? getGroup(fields) : null;
  }

  boolean hasMore() {
    return bytes.hasRemaining();
  }

  int size() {
    return bytes.position();
  }

  byte[] seal() {
    room(Integer.BYTES).putInt(crc(bytes.array(), bytes.position()));
    return Arrays.copyOf(bytes.array(), bytes.position());
  }

  RecordBuffer putNumber(long value) {
    ByteBuffer out = room(10);
    long rest = value;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      out.put((byte) (rest | 0x80));
    }
    out.put((byte) rest);
    return this;
  }

  long getLong() {
    if (!hasMore()) {
      return 0;
    }
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes.get();
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  int getInt() {
    return (int) getLong();
  }

  RecordBuffer putSigned(int value) {
    return putNumber(Integer.toUnsignedLong((value << 1) ^ (value >> 31)));
  }

  int getSigned() {
    int folded = getInt();
    return (folded >>> 1) ^ -(folded & 1);
  }

  RecordBuffer putHash(long hash) {
    room(Long.BYTES).putLong(hash);
    return this;
  }

  long getHash() {
    return hasMore() ? bytes.getLong() : 0;
  }

  RecordBuffer putShortHash(int hash) {
    room(Integer.BYTES).putInt(hash);
    return this;
  }

  int getShortHash() {
    return hasMore() ? bytes.getInt() : 0;
  }

  RecordBuffer putShortHashes(int[] hashes) {
    ByteBuffer out = putNumber(hashes.length).room(hashes.length * Integer.BYTES);
    out.asIntBuffer().put(hashes);
    out.position(out.position() + hashes.length * Integer.BYTES);
    return this;
  }

  int[] getShortHashes() {
    int[] hashes = new int[getInt()];
    bytes.asIntBuffer().get(hashes);
    bytes.position(bytes.position() + hashes.length * Integer.BYTES);
    return hashes;
  }

  RecordBuffer putFlag(boolean flag) {
    return putNumber(flag ? 1 : 0);
  }

  boolean getFlag() {
    return getLong() != 0;
  }

  RecordBuffer putText(@Nullable String text) {
    if (text == null) {
      return putNumber(0);
    }
    byte[] encoded = text.getBytes(UTF_8);
    putNumber(encoded.length + 1L).room(encoded.length).put(encoded);
    return this;
  }

  @Nullable String getTextOrNull() {
    int length = getInt() - 1;
    if (length < 0) {
      return null;
    }
    bytes.position(bytes.position() + length);
    return new String(bytes.array(), bytes.position() - length, length, UTF_8);
  }

  RecordBuffer skipText() {
    int length = Math.max(0, getInt() - 1);
    bytes.position(bytes.position() + length);
    return this;
  }

  String getText() {
    return requireNonNullElse(getTextOrNull(), "");
  }

  RecordBuffer putBytes(byte[] value) {
    putNumber(value.length).room(value.length).put(value);
    return this;
  }

  byte[] getBytes() {
    byte[] value = new byte[getInt()];
    bytes.get(value);
    return value;
  }

  <T> RecordBuffer putList(List<T> items, Consumer<T> put) {
    putNumber(items.size());
    items.forEach(put);
    return this;
  }

  <T> List<T> getList(Supplier<T> get) {
    int size = getInt();
    return size == 0 ? List.of() : Stream.generate(get).limit(size).toList();
  }

  private ByteBuffer room(int needed) {
    if (bytes.remaining() < needed) {
      bytes = ByteBuffer.allocate(2 * bytes.capacity() + needed).put(bytes.flip());
    }
    return bytes;
  }

  private static int crc(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
