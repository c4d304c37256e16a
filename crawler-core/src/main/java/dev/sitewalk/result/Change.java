package dev.sitewalk.result;

import java.util.Locale;

/** How a URL's entry differs from the sitemap that was published last. */
public enum Change {
  ADDED,
  CHANGED,
  REMOVED;

  /** Returns the name used in the inventory. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
