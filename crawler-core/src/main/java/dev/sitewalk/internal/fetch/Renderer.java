package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.RenderOptions;
import dev.sitewalk.result.CrawlException;
import java.time.Duration;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import okhttp3.Headers;

/**
 * Runs a page's scripts in a browser. The browser has no network of its own: it is handed the page,
 * and asks {@link Resources} for the rest.
 */
public interface Renderer extends AutoCloseable {
  /** The most characters of a rendered page. */
  int MAX_LENGTH = FetchRequest.Want.PAGE.maxBytes;

  /** The header that keeps a rendered page's Content-Type as it was served. */
  String SERVED_TYPE = "Sitewalk-Served-Type";

  /** When a browser may run without its sandbox, which Chromium refuses to use as root. */
  enum Sandbox {
    /** For a browser that the user has asked for. */
    UNLESS_ROOT,
    /** For a site on this machine. */
    IF_IT_WORKS,
    REQUIRED
  }

  /** Found by {@link ServiceLoader}, so that the core does not depend on a browser driver. */
  interface Provider {
    /** Throws {@link CrawlException} if there is no browser to be had. */
    Renderer open(
        RenderOptions options,
        Sandbox sandbox,
        Duration timeout,
        Resources resources,
        Consumer<String> notices);
  }

  /** What became of a page in the browser. */
  sealed interface Outcome {}

  /** The document once it had settled. */
  record Dom(String html) implements Outcome {}

  /** A script changed the location. */
  record Moved(PageUrl target) implements Outcome {}

  /** The page showed nothing, or only that it is loading, for as long as it was given. */
  record Blank() implements Outcome {}

  /** The page hung, or the browser or something that the page needs failed. */
  record Failed(String why) implements Outcome {}

  /** Safe for many threads. */
  Outcome render(PageUrl url, Headers headers, byte[] body) throws InterruptedException;

  @Override
  void close();
}
