package dev.sitewalk.result;

import dev.sitewalk.sitemap.W3cDate;
import org.jspecify.annotations.Nullable;

/**
 * What a crawl found out about one URL.
 *
 * @param url the address, as a sitemap would list it
 * @param reason why it is not listed; null if it is
 * @param detail the exact cause, or a remark on a listed page
 * @param status the HTTP status; null if it was not asked for or gave no answer
 * @param depth the fewest clicks from the start; null if only a seed leads to it
 * @param referrer the page before it on that shortest path
 * @param title its HTML title
 * @param lastmod when its content last changed, if that is known
 * @param change how its entry differs from the last published sitemap
 */
public record Page(
    String url,
    @Nullable Reason reason,
    @Nullable String detail,
    @Nullable Integer status,
    @Nullable Integer depth,
    @Nullable String referrer,
    @Nullable String title,
    @Nullable W3cDate lastmod,
    @Nullable Change change) {
  /** Returns whether the URL is in the sitemap. */
  public boolean listed() {
    return reason == null;
  }
}
