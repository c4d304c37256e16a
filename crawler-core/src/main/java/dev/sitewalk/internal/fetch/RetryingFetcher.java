package dev.sitewalk.internal.fetch;

import java.time.Duration;

/** Tries three times when a failure may pass, waiting longer each time. */
final class RetryingFetcher implements Fetcher {
  private static final int TRIES = 3;

  private final Fetcher next;
  private final Duration backOff;

  RetryingFetcher(Fetcher next, Duration backOff) {
    this.next = next;
    this.backOff = backOff;
  }

  @Override
  public FetchResult fetch(FetchRequest request) throws InterruptedException {
    FetchResult result = next.fetch(request);
    long wait = backOff.toMillis();
    for (int tries = 1; tries < TRIES && result.isTransient(); tries++, wait *= 3) {
      Thread.sleep(wait);
      result = next.fetch(request);
    }
    return result;
  }
}
