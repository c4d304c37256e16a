package dev.sitewalk.sitemap;

/**
 * One language version of a page.
 *
 * @param hreflang a language tag such as {@code de-AT}, or {@code x-default}
 * @param href that version's address
 */
public record Alternate(String hreflang, String href) {
  /** Refuses an address that a sitemap cannot hold. */
  public Alternate {
    Locations.check(href);
  }
}
