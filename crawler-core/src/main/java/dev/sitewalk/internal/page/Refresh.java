package dev.sitewalk.internal.page;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A meta refresh that names another address, read as the HTML standard says. */
record Refresh(boolean instant, String href) {
  private static final Pattern CONTENT =
      Pattern.compile(
          "(?is)\\s*+(?=[\\d.])(\\d*+)[\\d.]*+(?=[;,\\s])\\s*+[;,]?+\\s*+(?:url\\s*+=\\s*+)?+(.+)");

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
    return new Refresh(found.group(1).replace("0", "").isEmpty(), href);
  }
}
