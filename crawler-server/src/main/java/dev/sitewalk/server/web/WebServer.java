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
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.UnresolvedAddressException;
import java.util.Map;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** Serves the pages and the API. */
public final class WebServer implements AutoCloseable {
  private static final int MAX_REQUEST_BYTES = 64 << 10;
  private static final int MAX_THREADS = 32;

  private final Javalin javalin;
  private final Layout layout;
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
    this.guard = new Guard(access);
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
          guard.signOut(request);
          request.redirect("/login", HttpStatus.SEE_OTHER);
        });
    addAsset(routes, "style.css", "text/css", Templates.style() + own("server.css"));
    addAsset(routes, "script.js", "text/javascript", Templates.script() + own("server.js"));
    addAsset(routes, "icon.svg", "image/svg+xml", own("icon.svg"));
    new SiteListPage(sites, layout).addTo(routes);
    new SitePages(sites, layout).addTo(routes);
    new UrlPages(layout).addTo(routes);
    new SettingsPage(sites, layout).addTo(routes);
    new Downloads(sites, log.names()).addTo(routes);
    new Api(sites, log.names()).addTo(routes);
    routes.exception(
        HttpResponseException.class, (e, request) -> refuse(request, e.getStatus(), words(e)));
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
    if (token != null
        && guard.signIn(request, token.strip().replaceFirst("^http\\S*/login\\?token=", ""))) {
      request.redirect("/", HttpStatus.SEE_OTHER);
    } else {
      request.status(token == null ? 200 : 401);
      layout.show(
          request,
          "Sign in",
          "login",
          token == null
              ? Map.of()
              : Map.of(
                  "error",
                  "That is not this server's token. A new one is made at each start, unless SITEWALK_TOKEN is set."));
    }
  }

  private void refuse(Context request, int status, String why) {
    request.status(status);
    try {
      if (request.path().startsWith("/api/") || request.path().equals("/metrics")) {
        Api.send(request, Map.of("error", why));
      } else if (status == 401) {
        layout.show(request, "Sign in", "login", Map.of());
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
