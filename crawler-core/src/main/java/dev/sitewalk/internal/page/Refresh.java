package dev.sitewalk.internal.page;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** A page's own way of sending visitors on: a refresh that names another address, or a script. */
record Refresh(int seconds, String href) {
  private static final Pattern CONTENT =
      Pattern.compile(
          "(?is)\\s*+(?=[\\d.])(\\d*+)[\\d.]*+(?=[;,\\s])\\s*+[;,]?+\\s*+(?:url\\s*+=\\s*+)?+(.+)");
  private static final int LONGEST_SCRIPT = 2500;

  /** It may pass the query and the fragment along. */
  private static final Pattern SCRIPT =
      Pattern.compile(
          "\\s*+(?:(?:window|document|self|top)\\.)*+location(?:(?:\\.href)?\\s*+=|\\.(?:replace|assign)\\()\\s*+([\"'`])([^\"'`$]++)\\1"
              + "(?:\\s*+\\+\\s*+(?:window\\.)?location\\.(?:search|hash))*+[\\s);]*+");

  /** Reads a meta tag's or a header's value, as the HTML standard says. */
  static @Nullable Refresh parse(String content) {
    Matcher found = CONTENT.matcher(content);
    if (!found.matches()) {
      return null;
    }
    String href = found.group(2);
    char quote = href.charAt(0);
    if (quote == '\'' || quote == '"') {
      int end = href.indexOf(quote, 1);
      href = href.substring(1, end < 0 ? href.length() : end);
    }
    return new Refresh(NumberUtils.toInt("0" + found.group(1), Integer.MAX_VALUE), href);
  }

  /** Reads a script that does nothing but set the location. */
  static @Nullable Refresh ofScript(String code) {
    Matcher found =
        code.length() <= LONGEST_SCRIPT && code.contains("location") ? SCRIPT.matcher(code) : null;
    return found != null && found.matches()
        ? new Refresh(0, found.group(2).replace("\\/", "/"))
        : null;
  }
}
