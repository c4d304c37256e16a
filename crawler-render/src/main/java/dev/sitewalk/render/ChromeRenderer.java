package dev.sitewalk.render;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.fetch.Renderer;
import dev.sitewalk.internal.fetch.Resources;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.RenderOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import okhttp3.Headers;
import okio.ByteString;

/** A bounded pool of tabs in one browser, which is replaced if it dies. */
public final class ChromeRenderer implements Renderer {
  private static final int MAX_LOCAL_TABS = 8;
  private static final int MAX_REMOTE_TABS = 32;

  /**
   * Selenium logs stack traces of things that are handled here. Held, since an unreferenced logger
   * forgets its level.
   */
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  private final RenderOptions options;
  private final Sandbox sandbox;
  private final Duration timeout;
  private final Resources resources;
  private final Consumer<String> notices;
  private final Programs programs = new Programs(System.getenv().getOrDefault("PATH", ""));
  private final Semaphore tabs;
  private final AtomicBoolean toldOfSelector = new AtomicBoolean();
  private Browser browser;
  private boolean closed;

  /** The service that the core looks for. */
  public static final class Provider implements Renderer.Provider {
    @Override
    public Renderer open(
        RenderOptions options,
        Sandbox sandbox,
        Duration timeout,
        Resources resources,
        Consumer<String> notices) {
      SELENIUM.setLevel(requireNonNullElse(SELENIUM.getLevel(), Level.OFF));
      return new ChromeRenderer(options, sandbox, timeout, resources, notices);
    }
  }

  private ChromeRenderer(
      RenderOptions options,
      Sandbox sandbox,
      Duration timeout,
      Resources resources,
      Consumer<String> notices) {
    this.options = options;
    this.sandbox = sandbox;
    this.timeout = timeout;
    this.resources = resources;
    this.notices = notices;
    this.tabs =
        new Semaphore(Browser.isRemote(options.browser()) ? MAX_REMOTE_TABS : MAX_LOCAL_TABS);
    this.browser = Browser.open(options.browser(), sandbox, programs, timeout);
  }

  @Override
  public Outcome render(PageUrl url, Headers headers, byte[] body) throws InterruptedException {
    tabs.acquire();
    Browser used = current();
    Tab tab = null;
    try {
      tab = used.borrow();
      Outcome outcome =
          new PageLoad(tab, options.waitFor(), timeout, () -> tellOfSelector(url))
              .render(url, new Resources.Reply(200, headers, ByteString.of(body)), resources);
      used.giveBack(tab);
      tab = null;
      return outcome;
    } catch (CrawlException e) {
      throw e;
    } catch (RuntimeException e) {
      replaceIfDead(used);
      return new Failed(
          e instanceof DevTools.Trouble
              ? String.valueOf(e.getMessage())
              : "the connection to the browser was lost");
    } finally {
      if (tab != null) {
        tab.close();
      }
      tabs.release();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    browser.close();
  }

  private synchronized Browser current() {
    return browser;
  }

  private synchronized void replaceIfDead(Browser used) throws InterruptedException {
    if (!closed && used.equals(browser) && !used.isAlive()) {
      notices.accept("The browser has crashed; starting another.");
      used.close();
      browser = Browser.open(options.browser(), sandbox, programs, timeout);
    }
  }

  private void tellOfSelector(PageUrl url) {
    if (!toldOfSelector.getAndSet(true)) {
      notices.accept(
          url
              + " did not show '"
              + options.waitFor()
              + "' within "
              + Words.duration(timeout)
              + "; such pages are taken as they are by then.");
    }
  }
}
