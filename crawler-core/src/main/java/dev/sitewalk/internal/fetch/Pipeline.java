package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.ProxyRoute;
import dev.sitewalk.options.RenderOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Message;
import java.nio.file.Path;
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
  private final @Nullable Rendering rendering;
  private final @Nullable FolderServer folder;

  private final AddressGuard guard;
  private final CookieGate cookies;

  /**
   * Starts the browser too, if pages are to be rendered. Large bodies go into {@code spool}, or
   * without that into the temp folder.
   */
  public static Pipeline open(
      CrawlOptions options, @Nullable Path spool, Consumer<Message> notices) {
    return new Pipeline(options, Renderer.Sandbox.UNLESS_ROOT, spool, notices);
  }

  /**
   * The same for a browser that nobody has asked for. It runs no stranger's site without its
   * sandbox.
   */
  public static Pipeline openForAutoRender(
      CrawlOptions options, @Nullable Path spool, Consumer<Message> notices) {
    boolean local = options.folder() != null || PageUrl.ofNormalised(options.start()).isLoopback();
    return new Pipeline(
        options, local ? Renderer.Sandbox.IF_IT_WORKS : Renderer.Sandbox.REQUIRED, spool, notices);
  }

  private Pipeline(
      CrawlOptions options,
      Renderer.Sandbox sandbox,
      @Nullable Path spool,
      Consumer<Message> notices) {
    waits = new Waits(options);
    PageUrl start = PageUrl.ofNormalised(options.start());
    ProxyRoute route = options.http().proxy();
    if (route != null && options.folder() == null) {
      // This refuses an unusable proxy before anything is started.
      route.proxyFor(start.isHttps() ? "https" : "http", start.host());
    }
    clients = new HttpClients(options.http(), new Credentials(start, options.credentials()));
    folder =
        options.folder() == null
            ? null
            : new FolderServer(options.folder(), start, options.clock().instant(), spool);
    guard = new AddressGuard(start, folder != null);
    cookies = new CookieGate(options.exclude());
    HttpOptions http = options.http();

    // A request passes through these from the last to the first.
    Fetcher network = new HttpFetcher(clients, waits::timeLeft, spool);
    pacer = new Pacer(network, options, waits, notices);
    Fetcher retried = new RetryingFetcher(pacer, http.backOff(), waits);
    Fetcher site = folder != null ? folder : retried;
    // When robots.txt is only read for advice, its failures are worth neither retries nor pauses.
    robots =
        new Robots(
            options.ignoreRobots() && folder == null ? network : site,
            guard,
            options,
            folder == null ? pacer::keepGap : null,
            notices);
    guarded = forPages(site);
    once = forPages(folder != null ? folder : pacer);
    RenderOptions render = options.render();
    try {
      renderer =
          render == null
              ? null
              : browser()
                  .open(
                      render,
                      sandbox,
                      http.timeout(),
                      new Resources(
                          clients,
                          new PageRequests(options, robots, notices),
                          pacer,
                          folder,
                          guard),
                      notice -> notices.accept(Message.of(notice)));
    } catch (RuntimeException e) {
      pacer.close();
      throw e;
    }
    rendering = renderer == null ? null : new Rendering(renderer, spool);

    unguarded =
        request -> (request.url().origin().equals(start.origin()) ? site : retried).fetch(request);
  }

  private Fetcher forPages(Fetcher site) {
    return robots.guard(cookies.around(site, robots.guard(site)));
  }

  /** Returns null unless pages may be rendered. */
  public @Nullable Rendering rendering() {
    return rendering;
  }

  public CookieGate cookies() {
    return cookies;
  }

  /**
   * Like {@link #unguarded}, for files that the site names: those on private addresses are refused.
   */
  public Fetcher announced() {
    return request -> unguarded.fetch(request.guardedBy(guard));
  }

  /**
   * Returns a fetcher for files that the user named, such as sitemaps, which robots.txt does not
   * govern.
   */
  public Fetcher unguarded() {
    return unguarded;
  }

  /** Returns the folder that stands in for the server, if there is one. */
  public @Nullable FolderServer folder() {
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
    pacer.close();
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
