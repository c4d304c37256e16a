package dev.sitewalk.internal.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sitewalk.internal.text.Hashes;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some URLs with their ids, to be found by either. All lie in a few arrays, since an object for
 * each would be copied by one garbage collection after another.
 */
final class UrlCache {
  /** An entry is its id, its text's hash, its text's length, and then that text. */
  private static final int HASH = Integer.BYTES;

  private static final int LENGTH = 2 * Integer.BYTES;
  private static final int TEXT = 3 * Integer.BYTES;

  /** No entry begins at 0, so that 0 can mean "none". */
  private ByteBuffer entries = ByteBuffer.allocate(1 << 12).position(1);

  private int[] byHash = new int[1 << 8];
  private final IntColumn byId = new IntColumn();
  private int count;

  /** Returns how many bytes its entries take. */
  int bytes() {
    return entries.position();
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** Returns 0 for a URL that it lacks. */
  int idOf(String url) {
    int hash = url.hashCode();
    for (int slot = firstSlot(hash); byHash[slot] != 0; slot = nextSlot(slot)) {
      int entry = byHash[slot];
      if (entries.getInt(entry + HASH) == hash && textAt(entry).equals(url)) {
        return entries.getInt(entry);
      }
    }
    return 0;
  }

  @Nullable String urlOf(int id) {
    return byId.get(id) == 0 ? null : textAt(byId.get(id));
  }

  /** Takes a URL that it lacks. A normalised URL is ASCII. */
  void add(int id, String url) {
    if (entries.remaining() < TEXT + url.length()) {
      entries =
          ByteBuffer.allocate(2 * Math.max(entries.capacity(), TEXT + url.length()))
              .put(entries.flip());
    }
    int entry = entries.position();
    entries.putInt(id).putInt(url.hashCode()).putInt(url.length()).put(url.getBytes(ISO_8859_1));
    byId.set(id, entry);
    if (2 * ++count > byHash.length) {
      int[] full = byHash;
      byHash = new int[2 * full.length];
      IntStream.of(full).filter(each -> each != 0).forEach(this::index);
    }
    index(entry);
  }

  private void index(int entry) {
    int slot = firstSlot(entries.getInt(entry + HASH));
    while (byHash[slot] != 0) {
      slot = nextSlot(slot);
    }
    byHash[slot] = entry;
  }

  private int firstSlot(int hash) {
    return (int) Hashes.mix(hash, 0) & (byHash.length - 1);
  }

  private int nextSlot(int slot) {
    return (slot + 1) & (byHash.length - 1);
  }

  private String textAt(int entry) {
    return new String(entries.array(), entry + TEXT, entries.getInt(entry + LENGTH), ISO_8859_1);
  }
}
