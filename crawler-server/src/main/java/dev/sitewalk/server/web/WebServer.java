package dev.sitewalk.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.report.Templates;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.server.schedule.Scheduler;
import dev.sitewalk.server.site.AddedSites;
import dev.sitewalk.server.site.Log;
import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** Serves the pages and the API. */
public final class WebServer implements AutoCloseable {
  private static final int MAX_REQUEST_BYTES = 64 << 10;
  private static final int MAX_THREADS = 32;
  private static final Pattern OWN_PAGE = Pattern.compile("/sites[/?][!-~]*");

  /** A script sends this header when it asks for a part of the page that it is on. */
  private static final String PART = "Sitewalk-Part";

  private final Javalin javalin;
  private final Layout layout;
  private final Access access;
  private final SignIn signIn;
  private final Guard guard;
  private final Log log;

  /**
   * Starts listening.
   *
   * @throws CrawlException if the address cannot be had
   */
  public WebServer(Access access, Scheduler scheduler, AddedSites added, Log log) {
    Sites sites = new Sites(scheduler, added);
    this.log = log;
    this.access = access;
    this.signIn = new SignIn(access, scheduler, log.clock());
    this.guard = new Guard(access, signIn, log);
    this.layout = new Layout(sites, log.names());
    this.javalin =
        Javalin.create(
            config -> {
              config.startup.showJavalinBanner = false;
              config.startup.showOldJavalinVersionWarning = false;
              config.startup.startupWatcherEnabled = false;
              config.http.maxRequestSize = MAX_REQUEST_BYTES;
              config.jetty.threadPool = new QueuedThreadPool(MAX_THREADS, 4);
              addRoutes(config.routes, sites);
            });
    try {
      javalin.start(access.host(), access.port());
    } catch (JavalinException | UnresolvedAddressException e) {
      throw new CrawlException(
          "Cannot listen on "
              + access
              + ": it is in use, or not this machine's. Choose another with --listen HOST:PORT.",
          e);
    }
  }

  public int port() {
    return javalin.port();
  }

  @Override
  public void close() {
    javalin.stop();
  }

  private void addRoutes(RoutesConfig routes, Sites sites) {
    routes.before(guard);
    Handler health =
        request -> {
          boolean well = request.queryParam("ready") == null || sites.scheduler().isReady();
          request.status(well ? 200 : 503).result(well ? "ok\n" : "waiting for the database\n");
        };
    routes.get("/healthz", health);
    // Javalin would answer HEAD with 200 by itself.
    routes.head("/healthz", health);
    routes.get("/metrics", new Metrics(sites.scheduler()));
    routes.get("/login", request -> signIn(request, request.queryParam("token")));
    routes.post(
        "/login", request -> signIn(request, requireNonNullElse(request.formParam("token"), "")));
    routes.post(
        "/logout",
        request -> {
          signIn.end(request);
          request.redirect("/login", HttpStatus.SEE_OTHER);
        });
    addAsset(routes, "style.css", "text/css", Templates.style() + own("server.css"));
    addAsset(
        routes,
        "script.js",
        "text/javascript",
        Templates.script() + own("server.js") + own("settings.js"));
    addAsset(routes, "icon.svg", "image/svg+xml", own("icon.svg"));
    new SiteListPage(sites, layout).addTo(routes);
    new OverviewPage(sites, layout).addTo(routes);
    new SitePages(sites, layout).addTo(routes);
    new UrlPages(layout).addTo(routes);
    new RefusalPage(sites, layout).addTo(routes);
    new KindPages(sites, layout).addTo(routes);
    new SettingsPage(sites, layout).addTo(routes);
    new Downloads(sites, log.names()).addTo(routes);
    new Api(sites, log.names()).addTo(routes);
    routes.exception(
        HttpResponseException.class, (e, request) -> refuse(request, e.getStatus(), words(e)));
    routes.exception(
        NoSuchFileException.class,
        (e, request) ->
            refuse(
                request.removeHeader("Content-Disposition"),
                404,
                "The sitemap's file is gone. The next crawl writes it again."));
    routes.exception(
        InvalidSettingException.class, (e, request) -> refuse(request, 400, log.describe(e)));
    routes.exception(CrawlException.class, (e, request) -> refuse(request, 503, log.describe(e)));
    routes.exception(
        Exception.class,
        (e, request) -> {
          if (!request.res().isCommitted()) {
            log.say(request.path() + ": " + log.describe(e));
            refuse(request, 500, "Something went wrong; the server's log says what.");
          }
        });
  }

  private void signIn(Context request, @Nullable String token) throws IOException {
    String next =
        request.method().equals(HandlerType.POST)
            ? requireNonNullElse(request.formParam("next"), "")
            : "";
    if (token != null
        && signIn.begin(request, token.strip().replaceFirst("^http\\S*/login\\?token=", ""))) {
      request.redirect(OWN_PAGE.matcher(next).matches() ? next : "/", HttpStatus.SEE_OTHER);
    } else {
      askForToken(
          request.status(token == null ? 200 : 401),
          next,
          token == null
              ? ""
              : "That is not this server's token."
                  + (access.printed() ? " A new one is made at each start." : ""));
    }
  }

  private void askForToken(Context request, String next, String error) throws IOException {
    layout.show(
        request,
        "Sign in",
        "login",
        Map.of("next", next, "printed", access.printed(), "error", error));
  }

  private void refuse(Context request, int status, String why) {
    request.status(status);
    try {
      if (request.path().startsWith("/api/") || request.path().equals("/metrics")) {
        Api.send(request, Map.of("error", why));
      } else if (request.header(PART) != null) {
        layout.showPart(
            request,
            "answer",
            Map.of(
                "error",
                status == 401
                    ? "You are signed out. Sign in again in another tab, and then repeat this."
                    : why));
      } else if (status == 401) {
        askForToken(
            request,
            !request.method().equals(HandlerType.GET)
                ? ""
                : request.path()
                    + (request.queryString() == null ? "" : "?" + request.queryString()),
            "");
      } else {
        layout.show(
            request,
            status == 404 ? "Not found" : "That did not work",
            "message",
            Map.of("text", why));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String words(HttpResponseException refusal) {
    if (refusal.getStatus() == 413) {
      return "A request may have 64 KiB at most.";
    }
    return refusal instanceof NotFoundResponse
        ? "There is no such page."
        : String.valueOf(refusal.getMessage());
  }

  private static void addAsset(RoutesConfig routes, String name, String type, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    String tag = "\"" + Integer.toHexString(text.hashCode()) + "\"";
    routes.get(
        "/assets/" + name,
        request ->
            request
                .header("Cache-Control", "no-cache")
                .header("ETag", tag)
                .contentType(type + "; charset=utf-8")
                .result(bytes));
  }

  private static String own(String name) {
    return Templates.resource("dev/sitewalk/server/" + name);
  }
}
