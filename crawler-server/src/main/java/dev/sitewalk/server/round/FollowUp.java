package dev.sitewalk.server.round;

import dev.sitewalk.Crawl;
import dev.sitewalk.Crawler;
import dev.sitewalk.result.Summary;
import dev.sitewalk.sitemap.Publication;
import org.jspecify.annotations.Nullable;

/**
 * The steps after a crawl. Each tells of its own failure and returns false; none undoes a sitemap.
 */
public interface FollowUp {
  /** Reads the result while it is open. There is no publication if that was refused. */
  default boolean withResult(Crawl crawl, @Nullable Publication publication, Delivery delivery) {
    return true;
  }

  /** Returns whether {@link #afterPublishing} may be what puts the sitemap on the site. */
  default boolean mayUpload() {
    return false;
  }

  /**
   * Runs once the state is free, so that a slow step holds up no other run.
   *
   * @throws CrawlException to have the round tell of the failure
   */
  default boolean afterPublishing(Crawler crawler, Publication publication, Summary summary)
      throws InterruptedException {
    return true;
  }

  /**
   * Hears that a scheduled round has {@code failed} or was {@code refused}, or that the site has
   * {@code recovered}.
   */
  default void alert(String site, String outcome, String message) throws InterruptedException {}
}
