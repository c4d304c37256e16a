package dev.sitewalk.server.site;

import dev.sitewalk.Crawler;
import dev.sitewalk.StoredSite;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.SearchEngine;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Summary;
import dev.sitewalk.server.round.FollowUp;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.text.Message;

/**
 * Tells a search engine of what each round has changed. {@code alerts} hears of failed rounds. No
 * message gives the key away.
 */
record IndexNowFollowUp(SearchEngine.IndexNow engine, HttpOptions http, FollowUp alerts)
    implements FollowUp {
  @Override
  public boolean afterPublishing(Crawler crawler, Publication publication, Summary summary) {
    try (StoredSite site = crawler.storedSite()) {
      Message problem =
          site.pending(engine.name()).isEmpty() ? null : site.submit(engine, http).problem();
      if (problem != null) {
        throw new CrawlException(
            CrawlException.Kind.DELIVERY,
            engine.name(),
            " was not told of the changes. ",
            problem.replace(engine.key(), "KEY"));
      }
      return true;
    }
  }

  @Override
  public void alert(String site, String outcome, String message) throws InterruptedException {
    alerts.alert(site, outcome, message);
  }
}
