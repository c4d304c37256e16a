package dev.sitewalk.sitemap;

import org.jspecify.annotations.Nullable;

/**
 * A line of the HTML sitemap, for a caller that knows the site's own order.
 *
 * @param title the link's text; with none, the path stands for it
 * @param section tells its group from others; empty for the main pages
 * @param heading of that group
 * @param level how far it is indented, from 0 to {@link #DEEPEST}
 */
public record HtmlLink(
    String url, @Nullable String title, String section, String heading, int level) {
  /** The most that a line is indented. */
  public static final int DEEPEST = 2;

  /** Refuses an address that no sitemap may have. */
  public HtmlLink {
    Locations.check(url);
  }
}
