package dev.sitewalk.render;

import dev.sitewalk.internal.fetch.Renderer;
import dev.sitewalk.internal.fetch.Resources;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Setting;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.json.Json;

/** One page in a tab: waits until it has settled, and says what became of it. */
final class PageLoad {
  private static final Duration QUIET = Duration.ofMillis(500);
  private static final Duration POLL = Duration.ofMillis(25);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);
  private static final String SNAPSHOT = Tab.script("snapshot.js");

  private static final String SETTLED = Tab.script("settled.js");

  private final Tab tab;
  private final @Nullable String waitFor;
  private final Duration patience;
  private final Runnable onSelectorMissing;

  PageLoad(Tab tab, @Nullable String waitFor, Duration timeout, Runnable onSelectorMissing) {
    this.tab = tab;
    this.waitFor = waitFor;
    this.patience = waitFor != null || timeout.compareTo(LONGEST_WAIT) < 0 ? timeout : LONGEST_WAIT;
    this.onSelectorMissing = onSelectorMissing;
  }

  Renderer.Outcome render(PageUrl url, Resources.Reply page, Resources resources)
      throws InterruptedException {
    Traffic traffic = new Traffic(tab, url, page, resources);
    try {
      Object refusal = tab.show(url, traffic);
      if (refusal != null && traffic.destination == null) {
        return new Renderer.Failed("the browser refused the page (" + refusal + ")");
      }
      awaitSettling(traffic);
      return outcome(
          url,
          DevTools.child(tab.evaluate(SNAPSHOT + "(" + Renderer.MAX_LENGTH + ")"), "value"),
          traffic);
    } finally {
      tab.leave();
      traffic.end();
    }
  }

  /**
   * A page that never falls quiet, or never shows the selector, is taken as it is once patience
   * runs out. Time in which its requests wait for the crawl's pacing is not its fault.
   */
  private void awaitSettling(Traffic traffic) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (traffic.destination == null && !isReady(traffic)) {
      long now = System.nanoTime();
      if (now - deadline > 0) {
        if (waitFor != null) {
          onSelectorMissing.run();
        }
        return;
      }
      Thread.sleep(POLL.toMillis());
      deadline += traffic.isHeldBack() ? System.nanoTime() - now : 0;
    }
  }

  private boolean isReady(Traffic traffic) throws InterruptedException {
    if (waitFor == null) {
      // A busy page answers only once its script has run, which may start more requests; hence the
      // second look.
      return traffic.isQuietFor(QUIET)
          && Boolean.TRUE.equals(tab.evaluate(SETTLED).get("value"))
          && traffic.isQuietFor(QUIET);
    }
    Map<?, ?> found =
        tab.evaluate("document.querySelector(" + new Json().toJson(waitFor) + ") !== null");
    if ("error".equals(found.get("subtype"))) {
      throw new CrawlException(
          CrawlException.Kind.BROWSER,
          Setting.RENDER_WAIT,
          " '" + waitFor + "' is not a CSS selector.");
    }
    return Boolean.TRUE.equals(found.get("value"));
  }

  private static Renderer.Outcome outcome(PageUrl url, Map<?, ?> snapshot, Traffic traffic) {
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
}
