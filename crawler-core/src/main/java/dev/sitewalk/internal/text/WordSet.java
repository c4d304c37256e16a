package dev.sitewalk.internal.text;

import java.util.Arrays;
import java.util.stream.Stream;

/** A few words, by their {@link Hashes#ofWord}, to be looked for in every word of a page. */
final class WordSet {
  /**
   * One bit for each word. It stays in the processor's cache, and turns nearly every other word
   * away.
   */
  private final long[] sieve = new long[64];

  private final long[] hashes;

  WordSet(Stream<String> words) {
    hashes = words.mapToLong(Hashes::ofWord).sorted().toArray();
    for (long hash : hashes) {
      sieve[row(hash)] |= bit(hash);
    }
  }

  boolean contains(long hash) {
    return (sieve[row(hash)] & bit(hash)) != 0 && Arrays.binarySearch(hashes, hash) >= 0;
  }

  private static int row(long hash) {
    return (int) (hash >>> 20) & 63;
  }

  private static long bit(long hash) {
    return 1L << (hash >>> 26);
  }
}
