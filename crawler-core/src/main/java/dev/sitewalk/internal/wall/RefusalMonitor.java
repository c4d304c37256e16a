package dev.sitewalk.internal.wall;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.record.Recorder;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.visit.Checks;
import dev.sitewalk.internal.visit.Signature;
import dev.sitewalk.internal.visit.Visit;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlListener;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells closed pages from a site that has closed. After several refusals in a row, or several new
 * answers that are all alike, it asks for a <em>control</em>: a page that has just worked. If that
 * gets the same, the recent answers are taken back and the wall is waited out.
 */
public final class RefusalMonitor {
  /**
   * A streak is checked at this weight: four refusals, one rate limit, or twenty new pages that are
   * gone.
   */
  private static final int FIRST_CHECK = 20;

  private static final int REFUSAL = 5;
  private static final int LONGEST_GAP = 64 * REFUSAL;
  private static final int REMEMBERED = 1024;
  private static final int SAMPLE = 3;
  private static final int CONTROLS = 2;
  private static final int CHARACTERS_OF_A_CONTROL = 20_000;
  private static final int MAX_PASSED_OVER = 8;
  private static final int MAX_ROUNDS_WITHOUT_GAIN = 4;

  private final CrawlStore store;
  private final Recorder recorder;
  private final Checks checks;
  private final Pipeline pipeline;
  private final CrawlOptions options;
  private final Reopening reopening;

  /** The latest answers that differ from their URL's last, which a closing wall may have given. */
  private final Deque<Seen> recent = new ArrayDeque<>();

  /** New refusals that may be a rate limit's, whatever their status. */
  private final BitSet doubtful = new BitSet();

  private final BitSet answered = new BitSet();
  private final Set<Long> harmless = new HashSet<>();

  /** The latest pages that worked and differ from each other, the newest first. */
  private final Deque<Seen> controls = new ArrayDeque<>();

  private @Nullable Row refusedControl;
  private long lastSign;
  private int weight;
  private int passedOver;
  private int nextCheck = FIRST_CHECK;
  private int answeredAtLastRound = -1;
  private int roundsWithoutGain;

  private record Seen(int id, long sign, boolean refused) {}

  public RefusalMonitor(
      CrawlStore store,
      Recorder recorder,
      Checks checks,
      Pipeline pipeline,
      CrawlOptions options,
      CrawlListener listener) {
    this.store = store;
    this.recorder = recorder;
    this.checks = checks;
    this.pipeline = pipeline;
    this.options = options;
    this.reopening = new Reopening(pipeline, listener);
  }

  /** Gives a first control, unless it is a redirect on the way to the start page. */
  public void begin(Row start) {
    pass(new Seen(start.id(), Signature.of(start), false), start);
  }

  /**
   * Takes note of an answer. Returns true if the site has closed; then no more requests may be
   * under way when {@link #waitOut} is called.
   */
  public boolean hasClosed(Visit visit, Row row) throws InterruptedException {

    Seen seen = new Seen(row.id(), Signature.of(row), row.isFailure());
    boolean isNew =
        visit.result().isTransient()
            || row.fault() != null
            || visit.before().record() == null
            || Signature.of(visit.before()) != seen.sign();
    boolean repeats =
        isNew
            && seen.sign() != 0
            && seen.sign() == lastSign
            && !harmless.contains(seen.sign())
            && !options.force();
    lastSign = seen.sign();
    if (isNew) {
      remember(seen);
    }
    if (seen.refused()) {
      weight += isNew ? weigh(visit) : 0;
      doubtful.set(row.id(), isNew && mayBeRateLimit(visit.result()));
    } else if (repeats) {
      weight += REFUSAL;
    } else {
      pass(seen, row);
    }
    if (weight < nextCheck) {
      return false;
    }
    nextCheck = weight + Math.min(weight, LONGEST_GAP);
    if (isControlRefused(seen)) {
      return true;
    }
    if (!seen.refused() && harmless.size() < REMEMBERED) {
      harmless.add(seen.sign());
    }
    return false;
  }

  /**
   * Takes back what the wall answered, and waits until the control passes. Throws if it does not.
   */
  public void waitOut() throws InterruptedException {
    Row refusal = requireNonNull(refusedControl);
    long sign = Signature.of(refusal);
    int status = refusal.status();
    recent.stream()
        .filter(seen -> seen.sign() == sign || seen.sign() == lastSign)
        .forEach(seen -> forget(seen.id()));
    doubtful.stream()
        .filter(id -> store.row(id).status() == status)
        .boxed()
        .toList()
        .forEach(this::forget);
    recent.clear();
    pipeline.pacer().slowDown();
    Reopening.Control control =
        () -> {
          Row again = look(refusal.id());
          return again != null && !again.isFailure() && Signature.of(again) != sign;
        };
    if (!hasGained() || !reopening.await(refusal, control)) {
      throw Reopening.failure(refusal);
    }
    reset();
    lastSign = 0;
  }

  /**
   * Loads a few of the refused pages a second time, since a rate limit refuses only now and then.
   * Returns true if visits were taken back, so that the crawl must go round again.
   */
  public boolean review() throws InterruptedException {
    int[] ids = doubtful.stream().toArray();
    if (ids.length == 0 || !pipeline.waits().sleep(options.http().backOff())) {
      return false;
    }
    int[] sample =
        IntStream.range(0, SAMPLE)
            .map(place -> ids[place * (ids.length - 1) / (SAMPLE - 1)])
            .distinct()
            .toArray();
    List<Integer> passed = new ArrayList<>();
    for (int id : sample) {
      Row again =
          store.row(id).status() != 0
                  && pipeline.waits().sleep(options.http().backOff().multipliedBy(2))
              ? look(id)
              : null;
      if (again != null && !again.isFailure()) {
        passed.add(store.row(id).status());
      }
    }
    if (passed.isEmpty()) {
      Row last = store.row(ids[ids.length - 1]);
      lastSign = Signature.of(last);
      if (isControlRefused(new Seen(last.id(), lastSign, true))) {
        waitOut();
        return true;
      }
    } else if (hasGained()) {
      if (passed.size() > 1 && passed.size() == sample.length) {
        passed.forEach(pipeline.pacer()::learnRateLimit);
      }
      if (ids.length > 1) {
        pipeline.pacer().slowDown();
      }
      IntStream.of(ids).forEach(this::forget);
      return true;
    }
    doubtful.clear();
    return false;
  }

  private void pass(Seen seen, Row row) {
    reset();
    answered.set(seen.id());
    // A control is loaded again while the crawl waits, so a long page is taken only for want of a
    // recent short one.
    boolean suits =
        row.digest().characters() <= CHARACTERS_OF_A_CONTROL || ++passedOver > MAX_PASSED_OVER;
    if (row.content() != null && (controls.isEmpty() || (suits && row.isSmall()))) {
      passedOver = 0;
      controls.removeIf(control -> control.sign() == seen.sign());
      controls.addFirst(seen);
      // Keep a spare: a wall's first answer looks like a page, and so takes one of the places.
      if (controls.size() > CONTROLS + 1) {
        controls.removeLast();
      }
    }
  }

  private void reset() {
    weight = 0;
    nextCheck = FIRST_CHECK;
  }

  private int weigh(Visit visit) {
    FetchResult result = visit.result();
    if (!result.isTransient() && (options.force() || result.status() == 0)) {
      return 0;
    }
    if (result instanceof FetchResult.HttpError error && error.rateLimit()) {
      return FIRST_CHECK;
    }
    boolean gone =
        result.status() == 200 || (result instanceof FetchResult.HttpError error && error.isGone());
    return gone && visit.before().content() == null ? 1 : REFUSAL;
  }

  private boolean mayBeRateLimit(FetchResult result) {
    return result instanceof FetchResult.HttpError error
        ? error.rateLimit()
            || error.status() == 503
            || !(error.isGone() || error.isTransient() || options.force())
        : result instanceof FetchResult.Failure failure && failure.isUnreachable();
  }

  /**
   * One page may have gone or changed in the meantime, so two must be refused where there are two.
   */
  private boolean isControlRefused(Seen streak) throws InterruptedException {
    refusedControl = null;
    for (Seen page :
        controls.stream().filter(each -> each.sign() != streak.sign()).limit(CONTROLS).toList()) {
      Row again = look(page.id());
      if (again == null || !(again.isFailure() || Signature.of(again) == streak.sign())) {
        refusedControl = null;
        return false;
      }
      refusedControl = again;
    }
    return refusedControl != null;
  }

  /**
   * Returns false once several rounds in a row have brought no new page, as when one page sets the
   * wall off each time.
   */
  private boolean hasGained() {
    roundsWithoutGain = answered.cardinality() > answeredAtLastRound ? 0 : roundsWithoutGain + 1;
    answeredAtLastRound = Math.max(answeredAtLastRound, answered.cardinality());
    return roundsWithoutGain < MAX_ROUNDS_WITHOUT_GAIN;
  }

  private void remember(Seen seen) {
    if (recent.size() == REMEMBERED) {
      recent.removeFirst();
    }
    recent.addLast(seen);
  }

  private void forget(int id) {
    recorder.forget(id);
    doubtful.clear(id);
    answered.clear(id);
    controls.removeIf(control -> control.id() == id);
  }

  private @Nullable Row look(int id) throws InterruptedException {
    Visit visit = checks.reload(id, store.url(id));
    return visit == null ? null : recorder.preview(visit);
  }
}
