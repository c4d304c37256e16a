package dev.sitewalk.internal.text;

/**
 * A fast 64-bit hash. Fingerprints are stored, so changing it takes a new {@link
 * Fingerprint#VERSION}.
 */
public final class Hashes {
  public static final long SEED = 0xcbf29ce484222325L;

  private Hashes() {}

  /** One step of FNV-1a. */
  public static long add(long hash, char c) {
    return (hash ^ c) * 0x100000001b3L;
  }

  /** Returns the hash that {@link #add} gives a word, letter by letter. */
  static long ofWord(String word) {
    long hash = SEED;
    for (int i = 0; i < word.length(); i++) {
      hash = add(hash, word.charAt(i));
    }
    return hash;
  }

  public static long of(String text) {
    return mix(ofWord(text), text.length());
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
