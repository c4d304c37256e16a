package dev.sitewalk.internal.model;

/**
 * Hashes of a page as a whole.
 *
 * @param version of the code that made them and the page's {@link Parts}; those of two versions say
 *     nothing of each other, {@code bytes} aside
 * @param bytes of the body as served
 * @param text of its title, text and images, whatever the markup around them
 * @param gist of its content's {@link Gist}, by which a message that stands in for many pages is
 *     known
 */
public record Fingerprint(int version, long bytes, long text, long gist) {
  /**
   * Raise this whenever any stored hash of the same page would differ, be it by our code or by a
   * new jsoup.
   */
  public static final int VERSION = 2;

  /** Returns the fingerprint of something known only as a whole. */
  public static Fingerprint opaque(long hash) {
    return new Fingerprint(VERSION, hash, hash, hash);
  }
}
