package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Spares the server: makes each request in its turn, and takes the pauses that it asks for. */
public final class Pacer implements Fetcher, AutoCloseable {
  private static final Duration LONGEST_TURN = Duration.ofSeconds(2);

  private final Fetcher next;
  private final HostPace pace;
  private final Patience patience = new Patience();
  private final Duration backOff;
  private final Clock clock;
  private final Waits waits;
  private final Consumer<Message> notices;
  private final Set<Integer> rateLimitStatuses = new HashSet<>();
  private @Nullable PageUrl lastPausedFor;
  private int rateLimited;

  Pacer(Fetcher next, CrawlOptions options, Waits waits, Consumer<Message> notices) {
    this.next = next;
    this.pace = HostPace.join(options);
    this.backOff = options.http().backOff();
    this.clock = options.clock();
    this.waits = waits;
    this.notices = notices;
  }

  void keepGap(Duration least) {
    pace.keepGap(least);
  }

  /**
   * Says that the start page has been had. From here on the site's refusals are worth waiting out.
   */
  public synchronized void start() {
    patience.start();
  }

  /** Slows the rest of the run. */
  public void slowDown() {
    pace.slowDown();
  }

  /** Takes a status as this site's way of saying 429. */
  public synchronized void learnRateLimit(int status) {
    rateLimitStatuses.add(status);
  }

  /** Returns for how much longer a site that answers with this status is waited for. */
  public synchronized Duration patienceLeft(int status) {
    return Patience.limit(status == 429 || rateLimitStatuses.contains(status))
        .minus(patience.spent(waits.nanos()));
  }

  @Override
  public FetchResult fetch(FetchRequest request) throws InterruptedException {
    FetchResult result = null;
    while (true) {
      HostPace.Turn turn = pace.awaitTurn(waits);
      if (turn == null) {
        return Failures.outOfTime(result);
      }
      try {
        result = learn(request.url(), next.fetch(request), turn);
      } finally {
        pace.endTurn();
      }
      // A refusal while we send several requests at once is our doing, and costs the page no try.
      if (turn.alone() || !(result instanceof FetchResult.HttpError error && error.isOverload())) {
        return result;
      }
    }
  }

  /** A request that is no page's. */
  interface Exchange<T> {
    T run() throws IOException;
  }

  /** Makes it in its turn. It gives the turn up after a while, since a long poll may never end. */
  <T> T inTurn(Exchange<T> exchange) throws IOException, InterruptedException {
    if (pace.awaitTurn(waits) == null) {
      throw new IOException(Failures.outOfTime(null).describe());
    }
    CompletableFuture<Boolean> over =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, LONGEST_TURN.toMillis(), TimeUnit.MILLISECONDS);
    var unused = over.thenRun(pace::endTurn);
    try {
      return exchange.run();
    } finally {
      over.complete(true);
    }
  }

  /** Takes note that such a request was refused for the server's load. */
  synchronized void overloaded(PageUrl url, FetchResult.HttpError refusal) {
    backOff(url, refusal, new HostPace.Turn(0, waits.nanos(), false), waits.nanos());
  }

  @Override
  public void close() {
    pace.leave();
  }

  private synchronized FetchResult learn(PageUrl url, FetchResult answer, HostPace.Turn turn) {
    FetchResult result =
        answer instanceof FetchResult.HttpError error && rateLimitStatuses.contains(error.status())
            ? new FetchResult.HttpError(error.status(), error.headers(), error.excerpt(), true)
            : answer;
    long now = waits.nanos();
    if (!result.isTransient()) {
      pace.answered(turn, now);
      patience.answered(url);
      rateLimited = 0;
    } else {
      patience.refused(now);
      if (result instanceof FetchResult.HttpError error) {
        backOff(url, error, turn, now);
      }
    }
    return result;
  }

  private void backOff(PageUrl url, FetchResult.HttpError error, HostPace.Turn turn, long now) {
    if (error.isOverload()) {
      pace.overloaded();
    }
    Duration asked = RetryAfter.of(error.headers(), clock.instant());
    if (error.rateLimit() && (asked == null || asked.isZero())) {
      pace.widenGap(turn);
    }
    Duration pause =
        asked != null
            ? patience.grant(url, asked, error.rateLimit(), now)
            : error.rateLimit() && turn.alone()
                ? backOff.multipliedBy(Math.min(++rateLimited, 4))
                : Duration.ZERO;
    if (pace.pause(pause, now)
        && asked != null
        && pause.compareTo(Patience.LONG_PAUSE) >= 0
        && !url.equals(lastPausedFor)) {
      lastPausedFor = url;
      notices.accept(
          Message.of(
              Words.cut(url.toString(), 300),
              " answered ",
              error.status(),
              " with Retry-After; pausing for ",
              Words.duration(pause),
              "."));
    }
  }
}
