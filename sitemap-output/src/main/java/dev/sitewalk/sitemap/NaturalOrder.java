package dev.sitewalk.sitemap;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The order in which people count: {@code part-2} before {@code part-10}, in any letter case. */
final class NaturalOrder {
  private static final Pattern NUMBER = Pattern.compile("0*(\\d{1,60})");

  private NaturalOrder() {}

  /** Returns text that sorts in this order: each number stands behind its length. */
  static String key(String text) {
    return NUMBER
        .matcher(text.toLowerCase(Locale.ROOT))
        .replaceAll(
            number ->
                Matcher.quoteReplacement(
                    "0" + (char) ('0' + number.group(1).length()) + number.group(1)));
  }
}
