package dev.sitewalk.result;

import dev.sitewalk.text.Message;

/**
 * Hears of a crawl while it runs. Calls come one at a time, and a slow listener slows the crawl.
 */
public interface CrawlListener {
  /**
   * A URL was fetched. Whether it is listed is known only when the crawl ends.
   *
   * @param status the HTTP status, or 0 if no answer came
   */
  default void onFetched(String url, int status) {}

  /**
   * The counts so far, several times a second.
   *
   * @param done URLs visited
   * @param queued URLs waiting
   * @param errors URLs that were broken or could not be fetched
   */
  default void onProgress(int done, int queued, int errors) {}

  /** The kind of page that has taken the most requests so far. It comes before each progress. */
  default void onBusiestKind(String pattern) {}

  /** The sitemap's new files are whole, and about to replace the old. Throwing keeps the old. */
  default void onPublishing() {}

  /** Something happened that whoever is watching should know, such as a long pause. */
  default void onNotice(String message) {}

  /**
   * The same, for a listener that has its own names for settings. It calls the other method unless
   * overridden.
   */
  default void onNotice(Message message) {
    onNotice(message.toString());
  }
}
