package dev.sitewalk.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Addresses as people read them. */
public final class Addresses {
  private static final Pattern ESCAPED_LETTERS = Pattern.compile("(?:%[89A-Fa-f][\\dA-Fa-f])++");

  /** What cannot be seen, or would turn the text around it. */
  private static final Pattern UNFIT = Pattern.compile("[\\p{C}\\p{Z}\\uFFFD&&[^\\u200C\\u200D]]");

  private Addresses() {}

  /** Decodes the letters of other alphabets, as a browser's address bar does. The rest stays. */
  public static String readable(String text) {
    return text.indexOf('%') < 0
        ? text
        : ESCAPED_LETTERS
            .matcher(text)
            .replaceAll(
                run -> {
                  String letters = URLDecoder.decode(run.group(), UTF_8);
                  return Matcher.quoteReplacement(
                      UNFIT.matcher(letters).find() ? run.group() : letters);
                });
  }
}
