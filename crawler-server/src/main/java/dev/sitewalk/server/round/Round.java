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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A crawl that has been published.
 *
 * @param run its number in the site's history
 * @param problems how many findings call for a fix
 * @param blockers how many are of a kind that the options fail on
 * @param cutShort whether a limit kept it from some pages
 * @param whole whether every page could be fetched, and every step so far has succeeded
 * @param walled whether some answers were not believed
 * @param lastStep why the step after publishing failed, if it has not said so itself
 */
public record Round(
    String site,
    int run,
    Publication publication,
    Summary summary,
    int problems,
    int blockers,
    boolean cutShort,
    Delivery delivery,
    boolean whole,
    boolean walled,
    @Nullable Message lastStep) {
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
      // The findings are asked for again below, since delivering can add not-live to them.
      Delivery delivery =
          crawl.findingsToFailOn().isEmpty() ? Delivery.of(job, crawl) : Delivery.NONE;
      RunResult result = crawl.result();
      boolean whole =
          job.followUp().withResult(crawl, publication, delivery)
              && result.walls().isEmpty()
              && crawl.summary().failed() == 0;
      return new Round(
          result.site(),
          result.run().number(),
          publication,
          crawl.summary(),
          ProblemList.count(result),
          crawl.findingsToFailOn().size(),
          result.isCutShort(),
          delivery,
          whole,
          !result.walls().isEmpty(),
          null);
    }
  }

  /** Takes the steps that need no open result, unless the sitemap was held back. */
  public Round finish(Job job) throws InterruptedException {
    boolean done = false;
    Message failure = null;
    try {
      done =
          trouble().isEmpty()
              && job.followUp().afterPublishing(job.crawler(), publication, summary);
    } catch (CrawlException e) {
      failure = e.message();
    }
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
        site,
        run,
        publication,
        summary,
        problems,
        blockers,
        cutShort,
        after,
        whole && done,
        walled,
        failure);
  }

  /**
   * Returns whether believing the site, or replacing what is at the destination, would get further.
   */
  public boolean isForcible() {
    return walled
        || (delivery.failure() != null && delivery.failure().parts().contains(Setting.FORCE));
  }

  /** Returns what has gone wrong, in sentences. */
  public List<Message> faults() {
    List<Message> faults = new ArrayList<>();
    trouble().map(Alert::message).ifPresent(faults::add);
    if (summary.failed() > 0) {
      faults.add(
          Message.of(
              Words.count(summary.failed(), "page"),
              " could not be fetched. Those that were listed before stay listed for up to a week."));
    }
    Optional.ofNullable(lastStep).ifPresent(faults::add);
    return whole || !faults.isEmpty() ? faults : List.of(Message.of("Not every step succeeded."));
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
