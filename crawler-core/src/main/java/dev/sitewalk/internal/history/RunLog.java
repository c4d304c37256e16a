package dev.sitewalk.internal.history;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.result.Change;
import dev.sitewalk.result.Run;
import dev.sitewalk.text.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A site's runs. Besides those that were accepted, one at most is <em>pending</em>: its visits are
 * in the store, where a resume can use them, but they count for nothing yet.
 */
public final class RunLog {
  static final int KEPT = 100;

  private static final String KIND = "run";
  private static final Duration RESUMABLE_FOR = Duration.ofDays(1);

  private final SiteState state;
  private final Bucket site;

  /**
   * The run that is under way.
   *
   * @param gap the time since the last accepted run began
   * @param sweep the run from which on a series of time-limited runs has been working through the
   *     site; 0 if there is none
   */
  public record Current(int number, boolean resumed, Duration gap, int sweep) {}

  public RunLog(SiteState state) {
    this.state = state;
    this.site = state.bucket("site", "runs");
  }

  /**
   * Resumes the pending run if it is recent and had these settings. Otherwise takes it back, and
   * begins another.
   */
  public Current begin(CrawlSettings settings, Instant now) {
    int pending = pending();
    boolean resumed = pending != 0 && canResume(pending, settings, now);
    takeBack(pending, resumed);
    int run = resumed ? pending : add(now);
    if (resumed) {
      long stopped = Duration.between(bucket(run).time("ended"), now).toSeconds();
      bucket(run).set("stopped", bucket(run).number("stopped") + stopped);
    }
    site.set("pending", run);
    settings.save(bucket(run));
    end(run, Run.Outcome.UNFINISHED, now, null);
    int sweep =
        acceptedWith(settings::hasSameReach)
            .findFirst()
            .map(last -> (int) bucket(last).number("sweep"))
            .orElse(0);
    return new Current(
        run,
        resumed,
        Duration.between(bucket(accepted()).time("began"), bucket(run).time("began")).abs(),
        sweep);
  }

  /** Notes a run that could not even start. It leaves the pending run as it is. */
  public void addFailure(Instant now, Message problem) {
    end(add(now), Run.Outcome.FAILED, now, problem);
  }

  /** Returns where a run can keep what it needs to be resumed. */
  public Bucket scratch(int run) {
    return bucket(run);
  }

  public void touch(int run, Instant now) {
    bucket(run).setTime("ended", now);
  }

  /** Notes a finished crawl's counts, and its {@link Current#sweep} for the next run. */
  public void count(Listing listing, int sweep) {
    Bucket run = bucket(listing.store().run());
    run.set("listed", listing.verdicts().listed().count());
    run.set("failed", listing.verdicts().ids(Mark.FAILING).count());
    Stream.of(Change.values()).forEach(change -> run.set(change.toString(), listing.count(change)));
    run.set("sweep", sweep);
  }

  public void end(int run, Run.Outcome outcome, Instant now, @Nullable Message problem) {
    bucket(run).set("outcome", outcome);
    bucket(run).setMessages("problem", Stream.ofNullable(problem).toList());
    touch(run, now);
    if (outcome == Run.Outcome.ACCEPTED) {
      site.set("accepted", run);
      site.set("pending", 0);
    }
  }

  /** Returns the latest accepted run, or 0. */
  public int accepted() {
    return (int) site.number("accepted");
  }

  /** Returns the pending run, or 0. */
  public int pending() {
    return (int) site.number("pending");
  }

  /** Returns the runs on record, the latest first. */
  public List<Run> all() {
    return numbers().map(this::get).toList();
  }

  public Run get(int number) {
    Bucket run = bucket(number);
    return new Run(
        number,
        run.time("began"),
        run.time("ended"),
        Duration.between(run.time("began"), run.time("ended")).minusSeconds(run.number("stopped")),
        outcome(number),
        (int) run.number("listed"),
        (int) run.number("failed"),
        (int) run.number("added"),
        (int) run.number("changed"),
        (int) run.number("removed"),
        run.messages("problem").stream().findFirst().orElse(null));
  }

  /** Returns the accepted runs that had such settings, the latest first. */
  Stream<Integer> acceptedWith(Predicate<CrawlSettings> settings) {
    return numbers()
        .filter(
            run ->
                outcome(run) == Run.Outcome.ACCEPTED
                    && settings.test(CrawlSettings.load(bucket(run))));
  }

  /**
   * Enters a baseline as the first accepted run, in place of any pending one. Returns its number.
   */
  public int addBaseline(CrawlSettings settings, Instant began, Instant ended) {
    takeBack(pending(), false);
    int run = add(began);
    addEarlier(run, settings, began, ended);
    site.set("baseline", run);
    return run;
  }

  public void countBaseline(int run, long pages) {
    bucket(run).set("listed", pages);
    bucket(run).set(Change.ADDED.toString(), pages);
  }

  /** Returns whether the site's history began with a baseline. */
  public boolean hasBaseline() {
    return site.number("baseline") != 0;
  }

  /** Enters a run that took place under format 1. */
  void addEarlier(int run, CrawlSettings settings, Instant began, Instant ended) {
    site.set("last", run);
    settings.save(bucket(run));
    bucket(run).setTime("began", began);
    end(run, Run.Outcome.ACCEPTED, ended, null);
  }

  private void takeBack(int pending, boolean keepVisits) {
    if (pending != 0) {
      new Results(state).delete(pending);
      if (!keepVisits) {
        state.deleteVisits(pending);
      }
    }
  }

  private int add(Instant now) {
    int run = (int) site.number("last") + 1;
    site.set("last", run);
    bucket(run).setTime("began", now);
    List<Integer> withResults = new Results(state).runs();
    numbers()
        .skip(KEPT)
        .filter(old -> old != pending() && !withResults.contains(old))
        .forEach(old -> bucket(old).delete());
    return run;
  }

  /** What a refused run saw is in doubt, so it is all asked for again. */
  private boolean canResume(int run, CrawlSettings settings, Instant now) {
    return outcome(run) != Run.Outcome.REFUSED
        && settings.canResume(CrawlSettings.load(bucket(run)))
        && Duration.between(bucket(run).time("ended"), now).abs().compareTo(RESUMABLE_FOR) < 0;
  }

  private Run.Outcome outcome(int run) {
    return Run.Outcome.valueOf(bucket(run).text("outcome"));
  }

  private Stream<Integer> numbers() {
    return state.buckets(KIND).stream().map(Integer::valueOf).sorted(Comparator.reverseOrder());
  }

  private Bucket bucket(int run) {
    return state.bucket(KIND, run);
  }
}
