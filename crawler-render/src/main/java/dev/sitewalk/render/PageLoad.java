package dev.sitewalk.render;

import dev.sitewalk.internal.fetch.Renderer;
import dev.sitewalk.internal.fetch.Resources;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Setting;
import java.time.Duration;
import java.util.Map;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.json.Json;

/** One page in a tab: waits until it has settled, and says what became of it. */
final class PageLoad {
  private static final Duration QUIET = Duration.ofMillis(500);
  private static final Duration POLL = Duration.ofMillis(25);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  /** Pages mostly let some time pass before they react to scrolling. */
  private static final Duration AFTER_SCROLLING = Duration.ofMillis(300);

  /** A list may go on for ever. */
  private static final int MAX_SCROLLS = 20;

  private static final String SNAPSHOT = Tab.script("snapshot.js");
  private static final String SETTLED = Tab.script("settled.js");
  private static final String SCROLL = Tab.script("scroll.js");

  private final Tab tab;
  private final @Nullable String waitFor;
  private final Duration timeout;
  private final Runnable onSelectorMissing;

  /** How far a page has come. */
  private enum Stage {
    /** It is still making requests, or being read. */
    LOADING,
    /** It shows nothing, or only that it is loading. */
    EMPTY,
    /** The same, and it has no timer that could change that. */
    EMPTY_AND_IDLE,
    /** Its main content may be a placeholder. */
    DOUBTFUL,
    READY;

    boolean isEmpty() {
      return this == EMPTY || this == EMPTY_AND_IDLE;
    }
  }

  PageLoad(Tab tab, @Nullable String waitFor, Duration timeout, Runnable onSelectorMissing) {
    this.tab = tab;
    this.waitFor = waitFor;
    this.timeout = timeout;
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
      boolean empty = !awaitContent(traffic);
      Renderer.Outcome outcome =
          outcome(
              url,
              DevTools.child(tab.evaluate(SNAPSHOT + "(" + Renderer.MAX_LENGTH + ")"), "value"),
              traffic);
      if (!(outcome instanceof Renderer.Dom dom)) {
        return outcome;
      }
      // What scrolling loads is often the next article, so only its links count.
      return empty
          ? new Renderer.Blank()
          : new Renderer.Dom(dom.html() + linksOnScrolling(traffic));
    } finally {
      tab.leave();
      traffic.end();
    }
  }

  /**
   * Returns false if the page is still empty at the time-out. One that shows something but never
   * falls quiet is taken as it is much sooner. Time in which its requests wait for the crawl's
   * pacing is not its fault.
   */
  private boolean awaitContent(Traffic traffic) throws InterruptedException {
    Duration waited = Duration.ZERO;
    while (traffic.destination == null) {
      boolean overdue = waited.compareTo(timeout) > 0;
      boolean impatient = overdue || (waitFor == null && waited.compareTo(LONGEST_WAIT) > 0);
      long before = System.nanoTime();
      if (waitFor != null ? hasSelector() : !impatient && isReady(traffic)) {
        return true;
      }
      if (impatient) {
        Stage stage = stage();
        if (overdue
            || (stage == Stage.EMPTY_AND_IDLE
                ? traffic.isQuietFor(LONGEST_WAIT.dividedBy(2))
                : !stage.isEmpty() && stage != Stage.LOADING)) {
          if (waitFor != null) {
            onSelectorMissing.run();
          }
          return !stage.isEmpty();
        }
      }
      Thread.sleep(POLL.toMillis());
      waited = waited.plusNanos(traffic.isHeldBack() ? 0 : System.nanoTime() - before);
    }
    return true;
  }

  /**
   * A busy page answers only once its script has run, which may start more requests; hence the
   * second look.
   */
  private boolean isReady(Traffic traffic) throws InterruptedException {
    return traffic.isQuietFor(QUIET) && stage() == Stage.READY && traffic.isQuietFor(QUIET);
  }

  private Stage stage() throws InterruptedException {
    return EnumUtils.getEnum(
        Stage.class, String.valueOf(tab.evaluate(SETTLED).get("value")), Stage.LOADING);
  }

  private boolean hasSelector() throws InterruptedException {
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

  /** Returns markup with the links that appear as the page is scrolled to its end, or nothing. */
  private String linksOnScrolling(Traffic traffic) throws InterruptedException {
    int requests = traffic.requests();
    Map<?, ?> scrolled = DevTools.child(tab.evaluate(SCROLL), "value");
    long deadline = System.nanoTime() + timeout.toNanos();
    for (int round = 0;
        round < MAX_SCROLLS && Boolean.TRUE.equals(scrolled.get("moved"));
        round++) {
      Thread.sleep(AFTER_SCROLLING.toMillis());
      // A request that was open all along, such as a long poll, has nothing to do with scrolling.
      long patience =
          Math.min(
              deadline,
              System.nanoTime()
                  + (requests == traffic.requests() ? QUIET : LONGEST_WAIT).toNanos());
      while (!traffic.isQuietFor(AFTER_SCROLLING)
          && (traffic.isHeldBack() || System.nanoTime() - patience < 0)) {
        Thread.sleep(POLL.toMillis());
      }
      requests = traffic.requests();
      scrolled = DevTools.child(tab.evaluate(SCROLL), "value");
    }
    return scrolled.get("links") instanceof String links && !links.isEmpty()
        ? "<nav>" + links + "</nav>"
        : "";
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
