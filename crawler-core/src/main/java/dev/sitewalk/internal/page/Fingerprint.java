package dev.sitewalk.internal.page;

/**
 * Hashes of a page.
 *
 * @param version of the code that made them; those of two versions say nothing of each other,
 *     {@code bytes} aside
 * @param bytes of the body as served
 * @param content of title, main text, main links, main images and structured data
 * @param text of title, main text and main images as written
 * @param numberless like {@code text}, with images resolved and every number and month blanked
 * @param gist by which a message that stands in for many pages is known
 * @param cues of what it says beside its text, as by an icon or by striking words out; 0 if nothing
 */
public record Fingerprint(
    int version, long bytes, long content, long text, int numberless, Gist gist, int cues) {

  /**
   * Raise this whenever the same page would hash differently, be it by our code or by a new jsoup.
   */
  public static final int VERSION = 1;

  /** Returns the fingerprint of something known only as a whole. */
  public static Fingerprint opaque(long hash) {
    return new Fingerprint(
        VERSION, hash, hash, hash, Long.hashCode(hash), new Gist(Long.hashCode(hash), hash), 0);
  }
}
