package dev.sitewalk.server.round;

import dev.sitewalk.Crawl;
import dev.sitewalk.RunResult;
import dev.sitewalk.report.ProblemList;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Summary;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.Optional;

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
    Delivery delivery,
    boolean whole) {
  /**
   * Publishes a crawl, makes its checks, uploads it unless a finding forbids that, and closes it.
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
        job.followUp().withResult(crawl, null, Delivery.NONE);
        throw refused;
      }
      Publication publication = crawl.check().orElse(first);
      Delivery delivery =
          crawl.findingsToFailOn().isEmpty() ? Delivery.of(job, crawl) : Delivery.NONE;
      RunResult result = crawl.result();
      boolean whole =
          job.followUp().withResult(crawl, publication, delivery)
              && result.walls().isEmpty()
              && crawl.summary().failed() == 0;
      return new Round(
          result.site(),
          publication,
          crawl.summary(),
          ProblemList.count(result),
          crawl.findingsToFailOn().size(),
          result.isCutShort(),
          delivery,
          whole);
    }
  }

  /** Takes the steps that need no open result, unless the sitemap was held back. */
  public Round finish(Job job) throws InterruptedException {
    boolean done =
        trouble().isEmpty() && job.followUp().afterPublishing(job.crawler(), publication, summary);
    boolean asks =
        trouble().isEmpty()
            && job.checksLive()
            && job.destination() == null
            && job.followUp().mayUpload();
    Delivery after =
        asks
            ? new Delivery(null, null, job.crawler().checkLive(publication).orElse(null))
            : delivery;
    return new Round(
        site, publication, summary, problems, blockers, cutShort, after, whole && done);
  }

  /** Returns what has kept the sitemap from going out, if anything has. */
  public Optional<Alert> trouble() {
    if (delivery.failure() != null) {
      return Optional.of(new Alert(Alert.Outcome.FAILED, delivery.failure()));
    }
    return blockers == 0
        ? Optional.empty()
        : Optional.of(
            new Alert(
                Alert.Outcome.REFUSED,
                Message.of(
                    Setting.FAIL_ON,
                    " has stopped the run, because of ",
                    Words.count(blockers, "finding"),
                    ".")));
  }
}
