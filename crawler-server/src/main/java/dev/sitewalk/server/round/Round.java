package dev.sitewalk.server.round;

import dev.sitewalk.Crawl;
import dev.sitewalk.RunResult;
import dev.sitewalk.report.ProblemList;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Summary;
import dev.sitewalk.sitemap.Publication;

/**
 * A crawl that has been published.
 *
 * @param problems how many findings call for a fix
 * @param blockers how many are of a kind that the options fail on
 * @param cutShort whether a limit kept it from some pages
 * @param whole whether every page could be fetched, and every step so far has succeeded
 */
public record Round(
    String site,
    Publication publication,
    Summary summary,
    int problems,
    int blockers,
    boolean cutShort,
    boolean whole) {
  /**
   * Publishes a crawl, makes its checks, and closes it.
   *
   * @throws CrawlException if the sitemap is refused or cannot be written
   */
  public static Round publish(Job job, Crawl crawl) {
    try (crawl) {
      Publication first;
      try {
        first =
            job.options().force()
                ? crawl.forceSitemap(job.sitemap())
                : crawl.writeSitemap(job.sitemap());
      } catch (CrawlException refused) {
        // The report matters most when publishing is refused.
        job.followUp().withResult(crawl, null);
        throw refused;
      }
      Publication publication = crawl.check().orElse(first);
      RunResult result = crawl.result();
      boolean whole =
          job.followUp().withResult(crawl, publication)
              && result.walls().isEmpty()
              && crawl.summary().failed() == 0;
      return new Round(
          result.site(),
          publication,
          crawl.summary(),
          ProblemList.count(result),
          crawl.findingsToFailOn().size(),
          result.isCutShort(),
          whole);
    }
  }

  /**
   * Takes the steps that need no open result, unless a finding blocks them. Returns whether the
   * whole round has succeeded.
   */
  public boolean finish(Job job) throws InterruptedException {
    return blockers == 0
        && job.followUp().afterPublishing(job.crawler(), publication, summary)
        && whole;
  }
}
