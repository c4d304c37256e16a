package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.RenderOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Message;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Everything that stands between the crawl and the network. */
public final class Pipeline implements Fetcher, AutoCloseable {
  private final HttpClients clients;
  private final Robots robots;
  private final Fetcher unguarded;
  private final Fetcher guarded;
  private final Fetcher once;
  private final Pacer pacer;
  private final Waits waits;
  private final @Nullable Renderer renderer;
  private final @Nullable BuildFolder folder;

  /** Starts the browser too, if pages are to be rendered. */
  public static Pipeline open(CrawlOptions options, Consumer<Message> notices) {
    Waits waits = new Waits(options);
    PageUrl start = PageUrl.ofNormalised(options.start());
    HttpClients clients =
        new HttpClients(options.http(), new Credentials(start, options.credentials()));
    BuildFolder folder =
        options.folder() == null
            ? null
            : new BuildFolder(options.folder(), start, options.clock().instant());
    RenderOptions render = options.render();
    Renderer renderer =
        render == null
            ? null
            : browser()
                .open(
                    render,
                    options.http().timeout(),
                    new Resources(clients, start, folder),
                    notice -> notices.accept(Message.of(notice)));
    return new Pipeline(options, waits, clients, folder, renderer, notices);
  }

  private Pipeline(
      CrawlOptions options,
      Waits waits,
      HttpClients clients,
      @Nullable BuildFolder folder,
      @Nullable Renderer renderer,
      Consumer<Message> notices) {
    this.waits = waits;
    this.clients = clients;
    this.folder = folder;
    this.renderer = renderer;
    HttpOptions http = options.http();

    // A request passes through these from the last to the first.
    Fetcher network = new HttpFetcher(clients, waits::timeLeft);
    pacer = new Pacer(network, options, waits, notices);
    Fetcher retried = new RetryingFetcher(pacer, http.backOff(), waits);
    Fetcher site = folder != null ? folder : retried;
    // When robots.txt is only read for advice, its failures are worth neither retries nor pauses.
    robots =
        new Robots(
            options.ignoreRobots() && folder == null ? network : site,
            !options.ignoreRobots(),
            folder == null ? pacer::keepGap : null,
            notices);
    guarded = robots.guard(renderer == null ? site : new RenderingFetcher(site, renderer));

    Fetcher unretried = folder != null ? folder : pacer;
    once = robots.guard(renderer == null ? unretried : new RenderingFetcher(unretried, renderer));
    String origin = PageUrl.ofNormalised(options.start()).origin();
    unguarded = request -> (request.url().origin().equals(origin) ? site : retried).fetch(request);
  }

  /**
   * Returns a fetcher for files that the user named, such as sitemaps, which robots.txt does not
   * govern.
   */
  public Fetcher unguarded() {
    return unguarded;
  }

  /** Returns the folder that stands in for the server, if there is one. */
  public @Nullable BuildFolder folder() {
    return folder;
  }

  @Override
  public FetchResult fetch(FetchRequest request) throws InterruptedException {
    return guarded.fetch(request);
  }

  /** Returns a fetcher like this one that makes no second try. */
  public Fetcher once() {
    return once;
  }

  public Pacer pacer() {
    return pacer;
  }

  public Waits waits() {
    return waits;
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
    if (renderer != null) {
      renderer.close();
    }
  }

  private static Renderer.Provider browser() {
    return ServiceLoader.load(Renderer.Provider.class)
        .findFirst()
        .orElseThrow(
            () ->
                new CrawlException(
                    CrawlException.Kind.BROWSER,
                    "Rendering needs dev.sitewalk:crawler-render on the class path."));
  }
}
