package dev.sitewalk.server.site;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.Crawler;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.PageKind;
import dev.sitewalk.result.Summary;
import dev.sitewalk.result.Upload;
import dev.sitewalk.server.round.Alert;
import dev.sitewalk.server.round.Job;
import dev.sitewalk.server.round.Round;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/**
 * One turn of one site, on whichever machine has it: the work, its line in the log, and any alert.
 */
public final class Turn {
  /** A round that begins later than this, as after a restart, sets the rhythm anew. */
  private static final Duration ON_TIME = Duration.ofMinutes(1);

  private final Site site;
  private final Activity activity;
  private final Custody custody;
  private final Log log;

  public Turn(Site site, Activity activity, Custody custody, Log log) {
    this.site = site;
    this.activity = activity;
    this.custody = custody;
    this.log = log;
  }

  /**
   * Returns the site's new status, or nothing if the turn was abandoned or its thread interrupted.
   */
  public Optional<SiteStatus> take(SiteStatus before, Instant due) {
    Request request = activity.request();
    if (request.kind() == Request.Kind.STOP) {
      return Optional.of(before.withStopped(true));
    }
    activity.enter();
    try {
      if (request.kind() != Request.Kind.COMPARE) {
        SiteStatus after = round(before, due);
        return Optional.of(activity.leave() ? after.withStopped(true) : after);
      }
      custody.take();
      new Comparisons(site).run(request.number(), new Listener(), log);
      custody.keep(List.of());
      return Optional.of(before);
    } catch (InterruptedException | CancellationException e) {
      if (!activity.leave()) {
        return Optional.empty();
      }
      log.say(site, "stopped");
      return Optional.of(
          request.kind() == Request.Kind.COMPARE ? before : before.withStopped(true));
    } catch (RuntimeException | OutOfMemoryError e) {
      log.say(site, "the comparison failed. " + log.describe(e));
      return Optional.of(before);
    } finally {
      activity.leave();
    }
  }

  private SiteStatus round(SiteStatus before, Instant due) throws InterruptedException {
    Instant began = log.clock().instant();
    Instant anchor = due.isAfter(began) || due.plus(ON_TIME).isBefore(began) ? began : due;
    Round round = null;
    SiteStatus.Outcome outcome;
    String message;
    boolean forcible;
    Alert alert;
    try {
      custody.take();
      new LastRound(site).setUnfinished(true);
      Job job =
          activity.request().kind() == Request.Kind.CRAWL
              ? site.job()
              : site.job().with(options -> options.force(true));
      Round published = publish(job);
      // Search engines must not hear of a change that the next machine would find again.
      custody.keep(published.publication().files());
      published = published.finish(job);
      new LastRound(site).write(anchor);
      new LastRound(site).setUnfinished(false);
      custody.keep(List.of());
      round = published;
      outcome = round.whole() ? SiteStatus.Outcome.OK : SiteStatus.Outcome.INCOMPLETE;
      message = describe(round);
      alert = round.trouble().orElse(new Alert(Alert.Outcome.RECOVERED, Message.of(message)));
      forcible = round.isForcible();
    } catch (CancellationException stopped) {
      throw stopped;
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedException();
      }
      CrawlException.Kind kind =
          e instanceof CrawlException known ? known.kind() : CrawlException.Kind.OTHER;
      forcible = kind == CrawlException.Kind.SHRINK_GUARD || kind == CrawlException.Kind.WALL;
      message = log.describe(e);
      alert = new Alert(Alert.Outcome.of(e), Message.of(message));
      outcome =
          alert.outcome() == Alert.Outcome.REFUSED
              ? SiteStatus.Outcome.REFUSED
              : SiteStatus.Outcome.FAILED;
      keepAfterFailure();
    }
    Instant ended = log.clock().instant();
    SiteStatus after =
        before.after(
            new SiteStatus.Last(
                outcome,
                anchor.toEpochMilli(),
                began.toEpochMilli(),
                ended.toEpochMilli(),
                message,
                forcible,
                round != null && round.trouble().isPresent()),
            round,
            log.names());
    String opening =
        outcome == SiteStatus.Outcome.FAILED
            ? "this round failed. "
            : outcome == SiteStatus.Outcome.REFUSED ? "this round was refused. " : "";
    log.say(
        site,
        opening
            + message
            + " Took "
            + Words.duration(Duration.between(began, ended))
            + "; next at "
            + log.time(after.next(site.schedule()).orElseThrow())
            + ".");
    notLive(after).stream()
        .filter(fault -> !notLive(before).contains(fault))
        .forEach(fault -> log.say(site, Finding.Kind.NOT_LIVE + ": " + fault));
    raise(alert, before);
    return after;
  }

  private static List<String> notLive(SiteStatus status) {
    return status.published() == null
        ? List.of()
        : requireNonNullElse(status.published().notLive(), List.of());
  }

  private void raise(Alert alert, SiteStatus before) throws InterruptedException {
    if (alert.outcome() != Alert.Outcome.RECOVERED
        || (before.last() != null && before.last().callsForAlert())) {
      site.job()
          .followUp()
          .alert(site.url(), alert.outcome().toString(), alert.message().format(log.names()));
    }
    try {
      if (alert.post(site.job(), log.names(), e -> log.say(site, log.describe(e)))) {
        custody.keep(List.of());
      }
    } catch (CrawlException e) {
      log.say(site, log.describe(e));
    }
  }

  /** Sending the state may be the very thing that failed, and the round must still be recorded. */
  private void keepAfterFailure() throws InterruptedException {
    try {
      new LastRound(site).setUnfinished(false);
      custody.keep(List.of());
    } catch (CrawlException unsent) {
      log.say(site, log.describe(unsent));
    }
  }

  private Round publish(Job job) {
    Crawler crawler = job.crawler().withListener(new Listener());
    Request request = activity.request();
    return Round.publish(
        job,
        request.kind() == Request.Kind.PUBLISH ? crawler.reopen(request.number()) : crawler.run());
  }

  private String describe(Round round) {
    Summary summary = round.summary();
    Upload upload = round.delivery().upload();
    return Words.count(summary.listed(), "URL")
        + " listed ("
        + Words.number(summary.added())
        + " added, "
        + Words.number(summary.changed())
        + " changed, "
        + Words.number(summary.removed())
        + " removed), "
        + Words.number(round.problems())
        + " to fix."
        + (round.cutShort() ? " A limit cut the crawl short." : "")
        + (upload == null || upload.sent() == 0
            ? ""
            : " Uploaded " + Words.count(upload.sent(), "file") + ".")
        + round.faults().stream()
            .map(fault -> " " + fault.format(log.names()))
            .collect(Collectors.joining());
  }

  private final class Listener implements CrawlListener {
    @Override
    public void onFetched(String url, int status) {
      activity.fetched(url);
    }

    @Override
    public void onProgress(int done, int queued, int errors) {
      activity.count(done, queued, errors);
    }

    @Override
    public void onKinds(List<PageKind> kinds) {
      activity.setKinds(kinds);
    }

    @Override
    public void onNotice(Message message) {
      activity.say(message.format(log.names()));
      log.say(site, message.format(log.names()));
    }

    @Override
    public void onPublishing() {
      custody.confirm();
    }
  }
}
