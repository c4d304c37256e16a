package dev.sitewalk.server.round;

import dev.sitewalk.Crawler;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.sitemap.SitemapOptions;
import java.util.function.UnaryOperator;

/** What to crawl, where its sitemap goes, and what follows. */
public record Job(CrawlOptions options, SitemapOptions sitemap, FollowUp followUp) {
  public Crawler crawler() {
    return Crawler.of(options).withTarget(sitemap);
  }

  public Job with(UnaryOperator<CrawlOptions.Builder> change) {
    return new Job(change.apply(options.toBuilder()).build(), sitemap, followUp);
  }
}
