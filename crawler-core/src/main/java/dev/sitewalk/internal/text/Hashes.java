package dev.sitewalk.internal.text;

import com.carrotsearch.hppc.IntHashSet;
import java.util.stream.Stream;

/** A fast 64-bit hash. Its values are stored, so a change needs a new Fingerprint.VERSION. */
public final class Hashes {
  public static final long SEED = 0xcbf29ce484222325L;

  private Hashes() {}

  /** One step of FNV-1a. */
  public static long add(long hash, char c) {
    return (hash ^ c) * 0x100000001b3L;
  }

  public static long of(String text) {
    return mix(addAll(text), text.length());
  }

  /** Returns the hash that a {@link Tokenizer} gives a word in lower case. */
  static int ofWord(String word) {
    return shorten(addAll(word));
  }

  static IntHashSet ofWords(Stream<String> words) {
    IntHashSet hashes = new IntHashSet();
    words.forEach(word -> hashes.add(ofWord(word)));
    return hashes;
  }

  private static long addAll(String text) {
    long hash = SEED;
    for (int i = 0; i < text.length(); i++) {
      hash = add(hash, text.charAt(i));
    }
    return hash;
  }

  public static int shorten(long hash) {
    return Long.hashCode(mix(hash, 0));
  }

  /** Hashes text without its white space. */
  public static long ofVisible(String text) {
    return mix(addVisible(SEED, text), 0);
  }

  public static long addVisible(long before, String text) {
    long hash = before;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      hash = c <= ' ' || c == '\u00a0' ? hash : add(hash, c);
    }
    return hash;
  }

  /** Combines two hashes; their order matters. */
  public static long mix(long hash, long value) {
    long mixed = (Long.rotateLeft(hash, 23) ^ value) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }
}
