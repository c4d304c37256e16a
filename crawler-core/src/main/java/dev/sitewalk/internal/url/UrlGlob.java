package dev.sitewalk.internal.url;

import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A robots.txt-style pattern on path and query: a prefix, with {@code *} for any text and a final
 * {@code $}.
 */
public final class UrlGlob {
  private final String text;
  private final String[] literals;
  private final boolean anchored;

  private UrlGlob(String text) {
    this.text = text;
    this.anchored = text.endsWith("$");
    this.literals =
        Escapes.normalise(anchored ? text.substring(0, text.length() - 1) : text).split("\\*", -1);
  }

  /**
   * Checks a setting's pattern, and returns it as {@link #of} takes it. A whole URL stands for its
   * path and query.
   */
  public static String check(String typed, Setting setting) {
    String text = typed.strip().replaceFirst("(?i)^https?://[^/]*/?", "/");
    if (!text.startsWith("/") && !text.startsWith("*")) {
      throw new InvalidSettingException(
          setting,
          "The pattern '"
              + text
              + "' must start with / or *, as in robots.txt: '/"
              + text
              + "' matches the start of a path and '*"
              + text
              + "' matches anywhere.");
    }
    return text;
  }

  public static UrlGlob of(String checked) {
    return new UrlGlob(checked);
  }

  /** Returns the first of the patterns that matches, or null. */
  public static @Nullable UrlGlob firstMatch(List<UrlGlob> patterns, PageUrl url) {
    for (UrlGlob pattern : patterns) {
      if (pattern.matches(url)) {
        return pattern;
      }
    }
    return null;
  }

  public boolean matches(PageUrl url) {
    return matches(url.pathAndQuery());
  }

  /**
   * Taking each literal at its earliest place never rules out a match, so there is no backtracking.
   */
  public boolean matches(String target) {
    if (!target.startsWith(literals[0])) {
      return false;
    }
    int at = literals[0].length();
    for (int i = 1; i < literals.length; i++) {
      if (anchored && i == literals.length - 1) {
        return target.endsWith(literals[i]) && target.length() - literals[i].length() >= at;
      }
      at = target.indexOf(literals[i], at);
      if (at < 0) {
        return false;
      }
      at += literals[i].length();
    }
    return !anchored || at == target.length();
  }

  @Override
  public String toString() {
    return text;
  }
}
