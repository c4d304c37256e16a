package dev.sitewalk.internal.page;

import java.util.List;

/**
 * Hashes of a page, from the strictest to the loosest.
 *
 * @param version of the code that made them; those of two versions say nothing of each other,
 *     {@code bytes} aside
 * @param bytes of the body as served
 * @param content of title, main text, main links, main images and structured data; lastmod follows
 *     this
 * @param text of title, main text and main images as written
 * @param undated like {@code text}, with images resolved and dates blanked
 * @param numberless like {@code undated}, with every number blanked
 * @param blocks of each run of text and each image; only where the URL combines several filters
 * @param gist of the main text, by which a message that stands in for many pages is known
 */
public record Fingerprint(
    int version,
    long bytes,
    long content,
    long text,
    long undated,
    long numberless,
    List<Integer> blocks,
    Gist gist) {
  /**
   * Raise this whenever the same page would hash differently, be it by our code or by a new jsoup.
   */
  public static final int VERSION = 1;

  /** Returns the fingerprint of something known only as a whole. */
  public static Fingerprint opaque(long hash) {
    return new Fingerprint(VERSION, hash, hash, hash, hash, hash, List.of(), new Gist(hash, hash));
  }
}
