package dev.sitewalk.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.internal.url.PageUrl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import okio.ByteString;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A tab in a browser context of its own. It shows page after page, which is far quicker than a new
 * context for each, and is wiped in between, so that no result depends on the crawl's order.
 */
final class Tab implements AutoCloseable {
  /** The tab itself answers this address, between two pages. No request for it is ever made. */
  static final String BLANK = "/sitewalk-blank";

  private static final String QUIET = script("quiet.js");

  /** The request is a marker: whatever the last page has asked for came before it. */
  private static final String WIPE =
      "(async () => { sessionStorage.clear(); name = ''; await fetch(location.href).catch(() => {}); return location.pathname; })()";

  /**
   * A page's requests are intercepted before they reach the network. Those that cannot be, such as
   * a service worker's, go to a proxy that does not exist, whoever has started the browser.
   */
  private static final Map<String, Object> CONTEXT =
      Map.of(
          "disposeOnDetach",
          true,
          "proxyServer",
          "http://no-network.invalid:1",
          "proxyBypassList",
          "<-loopback>");

  private final DevTools devTools;
  private final String context;
  private final String frame;
  private final String session;
  private final AtomicLong lastRefused = new AtomicLong(-1);
  private volatile @Nullable Shown shown;
  private volatile boolean crashed;
  private @Nullable String soiledBy;

  /** A page, which hears only of requests that come after a point in the sequence of events. */
  private record Shown(Traffic traffic, long after) {}

  /** Closing the connection closes the tab, however stuck that is. */
  Tab(DevTools devTools) throws InterruptedException {
    this.devTools = devTools;
    context =
        String.valueOf(
            devTools.call(null, "Target.createBrowserContext", CONTEXT).get("browserContextId"));
    frame =
        String.valueOf(
            devTools
                .call(
                    null,
                    "Target.createTarget",
                    Map.of("url", "about:blank", "browserContextId", context))
                .get("targetId"));
    session =
        String.valueOf(
            devTools
                .call(null, "Target.attachToTarget", Map.of("targetId", frame, "flatten", true))
                .get("sessionId"));
    devTools.listen(this::hear);
    call("Page.enable", Map.of());
    call("Fetch.enable", Map.of());
    call("Page.addScriptToEvaluateOnNewDocument", Map.of("source", QUIET));
  }

  /** Leaves the last page, and clears its cookies and storage. Throws if that page resists. */
  void wipe() throws InterruptedException {
    String origin = soiledBy;
    if (origin == null) {
      return;
    }
    call("Page.navigate", Map.of("url", origin + BLANK));
    if (!BLANK.equals(evaluate(WIPE).get("value"))) {
      throw new DevTools.Trouble("its tab could not be cleared");
    }
    call(
        "Storage.clearDataForOrigin",
        Map.of(
            "origin",
            origin,
            "storageTypes",
            "local_storage,indexeddb,cache_storage,service_workers,file_systems"));
    devTools.call(null, "Storage.clearCookies", Map.of("browserContextId", context));
    soiledBy = null;
  }

  /** Begins to load a page in the wiped tab. Returns the browser's refusal, or null. */
  @Nullable Object show(PageUrl url, Traffic traffic) throws InterruptedException {
    soiledBy = url.origin();
    shown = new Shown(traffic, lastRefused.get());
    return call("Page.navigate", Map.of("url", url.toString())).get("errorText");
  }

  /** From here on the page's requests are refused. */
  void leave() {
    shown = null;
  }

  boolean isTopFrame(@Nullable Object id) {
    return frame.equals(id);
  }

  Map<?, ?> evaluate(String expression) throws InterruptedException {
    if (crashed) {
      throw new DevTools.Trouble("its tab crashed");
    }
    return DevTools.child(
        call(
            "Runtime.evaluate",
            Map.of("expression", expression, "returnByValue", true, "awaitPromise", true)),
        "result");
  }

  void fulfil(String request, int status, List<Map<String, String>> headers, ByteString body) {
    send(
        "Fetch.fulfillRequest",
        Map.of(
            "requestId",
            request,
            "responseCode",
            status,
            "responsePhrase",
            "-",
            "responseHeaders",
            headers,
            "body",
            body.base64()));
  }

  void refuse(String request) {
    send("Fetch.failRequest", Map.of("requestId", request, "errorReason", "BlockedByClient"));
  }

  @Override
  public void close() {
    devTools.close();
  }

  static String script(String name) {
    try {
      return IOUtils.resourceToString("/dev/sitewalk/render/" + name, UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void hear(long sequence, String event, Map<String, Object> details) {
    Shown page = shown;
    if (event.equals("Inspector.targetCrashed")) {
      crashed = true;
    } else if (event.equals("Page.javascriptDialogOpening")) {
      send(
          "Page.handleJavaScriptDialog",
          Map.of("accept", "beforeunload".equals(details.get("type"))));
    } else if (page != null && sequence > page.after()) {
      page.traffic().answer(details);
    } else {
      lastRefused.accumulateAndGet(sequence, Math::max);
      String request = String.valueOf(details.get("requestId"));
      boolean blank = String.valueOf(DevTools.child(details, "request").get("url")).endsWith(BLANK);
      if (!"Document".equals(details.get("resourceType"))) {
        refuse(request);
      } else {
        // A 204 leaves whatever is shown standing, where a refusal would show an error page.
        fulfil(
            request,
            blank ? 200 : 204,
            List.of(Map.of("name", "Content-Type", "value", "text/html")),
            ByteString.encodeUtf8("<link rel=icon href=data:,>"));
      }
    }
  }

  private Map<String, Object> call(String method, Map<String, Object> parameters)
      throws InterruptedException {
    return devTools.call(session, method, parameters);
  }

  private void send(String method, Map<String, Object> parameters) {
    var unused = devTools.start(session, method, parameters);
  }
}
