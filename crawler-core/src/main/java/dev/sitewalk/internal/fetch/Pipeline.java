package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.HttpOptions;
import java.util.function.Consumer;

/** Everything that stands between the crawl and the network. */
public final class Pipeline implements Fetcher, AutoCloseable {
  private final HttpClients clients;
  private final Robots robots;
  private final Fetcher unguarded;
  private final Fetcher guarded;

  public Pipeline(CrawlOptions options, Consumer<String> notices) {
    HttpOptions http = options.http();
    clients =
        new HttpClients(
            http, new Credentials(PageUrl.ofNormalised(options.start()), options.credentials()));

    // A request passes through these from the last to the first.
    Fetcher network = new HttpFetcher(clients);
    PacedFetcher paced = new PacedFetcher(network, http, options.clock(), notices);
    unguarded = new RetryingFetcher(paced, http.backOff());
    // When robots.txt is only read for advice, its failures are worth neither retries nor pauses.
    robots =
        new Robots(
            options.ignoreRobots() ? network : unguarded,
            !options.ignoreRobots(),
            paced::widenGap,
            notices);
    guarded = robots.guard(unguarded);
  }

  @Override
  public FetchResult fetch(FetchRequest request) throws InterruptedException {
    return guarded.fetch(request);
  }

  public Robots robots() {
    return robots;
  }

  /** Ends the requests in flight. */
  public void cancelAll() {
    clients.cancelAll();
  }

  @Override
  public void close() {
    clients.close();
  }
}
