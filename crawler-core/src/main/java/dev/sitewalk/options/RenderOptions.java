package dev.sitewalk.options;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * How pages are rendered in a browser. Needs {@code crawler-render} on the class path.
 *
 * @param browser the browser's program, or the URL of a Selenium Grid or a DevTools WebSocket; null
 *     to find Chromium or Chrome on PATH
 * @param waitFor a CSS selector whose appearance means that a page is ready; null to wait until the
 *     network is quiet
 */
public record RenderOptions(@Nullable String browser, @Nullable String waitFor) {
  /** The installed browser, waiting for a quiet network. */
  public static final RenderOptions DEFAULT = new RenderOptions(null, null);

  /** Leaves out the browser, whose URL may hold a password. */
  @Override
  public String toString() {
    return "render until " + requireNonNullElse(waitFor, "quiet");
  }
}
