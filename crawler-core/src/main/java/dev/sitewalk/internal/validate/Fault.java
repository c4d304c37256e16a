package dev.sitewalk.internal.validate;

/**
 * Something wrong with a sitemap.
 *
 * @param message what is wrong and how to fix it
 * @param warning whether search engines put up with it
 */
public record Fault(String file, int line, String message, boolean warning) {
  @Override
  public String toString() {
    return file + ":" + line + ": " + (warning ? "warning: " : "") + message;
  }
}
