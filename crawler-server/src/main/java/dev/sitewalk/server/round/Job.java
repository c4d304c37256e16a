package dev.sitewalk.server.round;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.Crawler;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Destination;
import dev.sitewalk.sitemap.SitemapOptions;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What to crawl, where its sitemap goes, and what follows.
 *
 * @param checksLive whether the site is asked for its sitemap even if there is no upload
 */
public record Job(
    CrawlOptions options,
    SitemapOptions sitemap,
    FollowUp followUp,
    @Nullable Destination destination,
    List<Recipient> recipients,
    boolean checksLive) {
  public Crawler crawler() {
    return Crawler.of(options).withTarget(sitemap);
  }

  /** Returns the address that people know the site by. */
  public String site() {
    return requireNonNullElse(options.publicUrl(), options.start());
  }

  public Job with(UnaryOperator<CrawlOptions.Builder> change) {
    return new Job(
        change.apply(options.toBuilder()).build(),
        sitemap,
        followUp,
        destination,
        recipients,
        checksLive);
  }

  public Job withFollowUp(FollowUp other) {
    return new Job(options, sitemap, other, destination, recipients, checksLive);
  }

  public Job withLiveCheck(boolean on) {
    return new Job(options, sitemap, followUp, destination, recipients, on);
  }
}
