package dev.sitewalk.result;

import dev.sitewalk.text.Message;
import java.util.List;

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

  /**
   * The kinds of page that have taken the most requests so far, the busiest first. It comes before
   * each progress. Only fetched URLs are counted, and patterns and decisions may yet change.
   */
  default void onKinds(List<PageKind> kinds) {}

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
