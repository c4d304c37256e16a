package dev.sitewalk.internal.fetch;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.text.BomText;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks for addresses that a site names, wherever they are: with no credentials, past the {@link
 * AddressGuard}, by each host's robots.txt and at a pace for each host. Safe for many threads.
 */
public final class GuestFetcher implements Fetcher, AutoCloseable {
  private static final Duration GAP = Duration.ofMillis(250);
  private static final Duration LONGEST_GAP = Duration.ofSeconds(10);
  private static final int FAILURES_IN_A_ROW = 3;

  private final CrawlOptions options;
  private final PageUrl root;
  private final RobotsTxt ownRobots;
  private final HttpClients clients;
  private final Waits waits;
  private final Fetcher network;
  private final @Nullable FolderServer folder;
  private final Cache<String, Host> hosts =
      Caffeine.newBuilder().maximumSize(1000).executor(Runnable::run).build();

  public GuestFetcher(CrawlOptions options, PageUrl root, RobotsTxt ownRobots) {
    this.options = options;
    this.root = root;
    this.ownRobots = options.ignoreRobots() ? RobotsTxt.parse(root, "") : ownRobots;
    this.clients = new HttpClients(options.http(), new Credentials(root, List.of()));
    this.waits = new Waits(options);
    this.folder =
        options.folder() == null
            ? null
            : new FolderServer(options.folder(), root, options.clock().instant(), null);
    AddressGuard guard = new AddressGuard(root, folder != null);
    Fetcher http = new HttpFetcher(clients, waits::timeLeft, null);
    this.network = request -> http.fetch(request.guardedBy(guard));
  }

  @Override
  public FetchResult fetch(FetchRequest request) throws InterruptedException {
    if (folder != null && request.url().toString().startsWith(root.toString())) {
      return folder.fetch(request);
    }
    return hosts
        .get(request.url().origin(), origin -> new Host(origin.equals(root.origin())))
        .fetch(request);
  }

  @Override
  public void close() {
    clients.close();
  }

  private final class Host {
    private final boolean own;
    private @Nullable RobotsTxt robots;
    private long nextStart = waits.nanos();
    private int failures;
    private @Nullable FetchResult lastFailure;

    Host(boolean own) {
      this.own = own;
      this.robots = own ? ownRobots : null;
    }

    FetchResult fetch(FetchRequest request) throws InterruptedException {
      RobotsTxt rules = robots(request.url());
      if (!rules.allows(request.url())) {
        return new FetchResult.Barred("its robots.txt bars crawlers");
      }
      Duration gap =
          Collections.max(List.of(own ? options.http().delay() : GAP, rules.crawlDelay()));
      if (!own && gap.compareTo(LONGEST_GAP) > 0) {
        return new FetchResult.Barred(
            "its robots.txt asks for " + Words.duration(gap) + " between requests");
      }
      FetchResult instead = awaitTurn(gap);
      return instead != null ? instead : note(network.fetch(request));
    }

    private synchronized RobotsTxt robots(PageUrl url) throws InterruptedException {
      if (robots == null) {
        Body body =
            Download.of(
                    network,
                    RobotsTxt.addressFor(url),
                    FetchRequest.Want.SMALL_TEXT,
                    anywhere -> true)
                .body();
        robots = RobotsTxt.parse(url, body == null ? "" : BomText.of(body.bytes()));
      }
      return robots;
    }

    /**
     * A host that keeps failing, or asks for a rest, is left alone. Returns what stands for its
     * answer then.
     */
    private synchronized @Nullable FetchResult awaitTurn(Duration gap) throws InterruptedException {
      if (failures >= FAILURES_IN_A_ROW) {
        return lastFailure;
      }
      if (!waits.sleep(Duration.ofNanos(Math.max(0, nextStart - waits.nanos())))) {
        return Failures.outOfTime(null);
      }
      nextStart = waits.nanos() + gap.toNanos();
      return null;
    }

    private synchronized FetchResult note(FetchResult result) {
      boolean refused = result instanceof FetchResult.HttpError error && error.isOverload();
      failures =
          refused || (result instanceof FetchResult.Failure && result.isTransient())
              ? failures + 1
              : 0;
      lastFailure = result;
      return result;
    }
  }
}
