package dev.sitewalk.internal.fetch;

import java.time.Duration;

/** Tries three times when a failure may pass, waiting longer each time. */
final class RetryingFetcher implements Fetcher {
  private static final int TRIES = 3;

  private final Fetcher next;
  private final Duration backOff;
  private final Waits waits;

  RetryingFetcher(Fetcher next, Duration backOff, Waits waits) {
    this.next = next;
    this.backOff = backOff;
    this.waits = waits;
  }

  @Override
  public FetchResult fetch(FetchRequest request) throws InterruptedException {
    FetchResult result = next.fetch(request);
    Duration wait = backOff;
    for (int tries = 1;
        tries < TRIES && result.isTransient();
        tries++, wait = wait.multipliedBy(3)) {
      FetchResult again = waits.sleep(wait) ? next.fetch(request) : null;
      result = again == null || again.isOutOfTime() ? Failures.outOfTime(result) : again;
    }
    return result;
  }
}
