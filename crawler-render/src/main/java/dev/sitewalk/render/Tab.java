package dev.sitewalk.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.Renderer;
import dev.sitewalk.internal.fetch.Renderer.Outcome;
import dev.sitewalk.internal.fetch.Resources;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.json.Json;

/**
 * One page in a browser context of its own, so that no cookie or storage makes a result depend on
 * the crawl's order.
 */
final class Tab {
  private static final Duration QUIET = Duration.ofMillis(500);
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);
  private static final String SNAPSHOT = script();

  private final DevTools devTools;
  private final @Nullable String waitFor;
  private final Duration patience;
  private final Runnable onSelectorMissing;
  private String session = "";
  private volatile boolean crashed;

  Tab(DevTools devTools, @Nullable String waitFor, Duration timeout, Runnable onSelectorMissing) {
    this.devTools = devTools;
    this.waitFor = waitFor;
    this.patience = waitFor != null || timeout.compareTo(LONGEST_WAIT) < 0 ? timeout : LONGEST_WAIT;
    this.onSelectorMissing = onSelectorMissing;
  }

  Outcome render(PageUrl url, Resources.Reply page, Resources resources)
      throws InterruptedException {
    String context =
        String.valueOf(
            devTools
                .call(null, "Target.createBrowserContext", Map.of("disposeOnDetach", true))
                .get("browserContextId"));
    String frame =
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
    Traffic traffic = new Traffic(devTools, session, frame, url, page, resources);
    try {
      devTools.listen(
          (event, details) -> {
            switch (event) {
              case "Fetch.requestPaused" -> traffic.answer(details);
              case "Inspector.targetCrashed" -> crashed = true;
              default -> {
                var unused =
                    devTools.start(session, "Page.handleJavaScriptDialog", Map.of("accept", false));
              }
            }
          });
      devTools.call(session, "Page.enable", Map.of());
      devTools.call(session, "Fetch.enable", Map.of());
      Object refusal =
          devTools.call(session, "Page.navigate", Map.of("url", url.toString())).get("errorText");
      if (refusal != null && traffic.destination == null) {
        return new Renderer.Failed("the browser refused the page (" + refusal + ")");
      }
      awaitSettling(traffic);
      return outcome(
          url,
          DevTools.child(evaluate(SNAPSHOT + "(" + Renderer.MAX_LENGTH + ")"), "value"),
          traffic);
    } finally {
      traffic.end();
      var unused =
          devTools.start(null, "Target.disposeBrowserContext", Map.of("browserContextId", context));
    }
  }

  /**
   * A page that never falls quiet, or never shows the selector, is taken as it is once patience
   * runs out.
   */
  private void awaitSettling(Traffic traffic) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (traffic.destination == null && !isReady(traffic)) {
      if (System.nanoTime() - deadline > 0) {
        if (waitFor != null) {
          onSelectorMissing.run();
        }
        return;
      }
      Thread.sleep(POLL.toMillis());
    }
  }

  private boolean isReady(Traffic traffic) throws InterruptedException {
    if (waitFor == null) {
      // A busy page answers only once its script has run, which may start more requests; hence the
      // second look.
      return traffic.isQuietFor(QUIET)
          && Boolean.TRUE.equals(
              evaluate(
                      "new Promise(done => setTimeout(() => done(document.readyState !== 'loading'), 30))")
                  .get("value"))
          && traffic.isQuietFor(QUIET);
    }
    Map<?, ?> found =
        evaluate("document.querySelector(" + new Json().toJson(waitFor) + ") !== null");
    if ("error".equals(found.get("subtype"))) {
      throw new CrawlException(
          CrawlException.Kind.BROWSER,
          Setting.RENDER_WAIT,
          " '" + waitFor + "' is not a CSS selector.");
    }
    return Boolean.TRUE.equals(found.get("value"));
  }

  private static Outcome outcome(PageUrl url, Map<?, ?> snapshot, Traffic traffic) {
    PageUrl destination = traffic.destination;
    // A meta refresh stays in the document, where the usual rule decides whether it is a redirect.
    if (destination != null && !Boolean.TRUE.equals(snapshot.get("refreshes"))) {
      return new Renderer.Moved(destination);
    }
    // A router moves without loading. One that only notes its state in the query has not moved.
    PageUrl location = PageUrl.parse(String.valueOf(snapshot.get("location")));
    if (location != null && !location.path().equals(url.path())) {
      return new Renderer.Moved(location);
    }
    String lost =
        traffic.lostScript != null
            ? traffic.lostScript
            : Boolean.TRUE.equals(snapshot.get("hasLinks")) ? null : traffic.lostData;
    if (lost != null) {
      return new Renderer.Failed(lost);
    }
    return snapshot.get("html") instanceof String html
        ? new Renderer.Dom(html)
        : new Renderer.Failed("its document is unreadable or over 15 MiB");
  }

  private Map<?, ?> evaluate(String expression) throws InterruptedException {
    if (crashed) {
      throw new DevTools.Trouble("its tab crashed");
    }
    return DevTools.child(
        devTools.call(
            session,
            "Runtime.evaluate",
            Map.of("expression", expression, "returnByValue", true, "awaitPromise", true)),
        "result");
  }

  private static String script() {
    try (InputStream in = requireNonNull(Tab.class.getResourceAsStream("snapshot.js"))) {
      return new String(in.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
