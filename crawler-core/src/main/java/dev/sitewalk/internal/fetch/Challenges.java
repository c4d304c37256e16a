package dev.sitewalk.internal.fetch;

import java.util.Map;
import java.util.regex.Pattern;
import okhttp3.Headers;

/** The headers by which firewalls say that an answer is theirs. */
final class Challenges {
  private static final Map<String, Pattern> HEADERS =
      Map.of(
          "cf-mitigated", Pattern.compile("(?i)challenge"),
          "x-amzn-waf-action", Pattern.compile("(?i)challenge|captcha"),
          "x-vercel-mitigated", Pattern.compile("(?i)challenge"),
          "sg-captcha", Pattern.compile("(?i)challenge"));

  private Challenges() {}

  static boolean isNamedIn(Headers headers) {
    for (Map.Entry<String, Pattern> sign : HEADERS.entrySet()) {
      String value = headers.get(sign.getKey());
      if (value != null && sign.getValue().matcher(value).find()) {
        return true;
      }
    }
    return false;
  }
}
