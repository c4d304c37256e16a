package dev.sitewalk.text;

import java.time.Duration;
import java.util.regex.Pattern;

/** Numbers and durations as messages spell them, the same in every locale. */
public final class Words {
  private static final Pattern CONTROLS =
      Pattern.compile("[\\p{Cc}\\u2028\\u2029\\u202A-\\u202E\\u2066-\\u2069]");

  private Words() {}

  /** Returns {@code 12,345}. */
  public static String number(long value) {
    StringBuilder digits = new StringBuilder(Long.toString(value));
    for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** Returns {@code 1 page} or {@code 2 pages}. */
  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  /** Returns {@code 12.5%} for 0.125. */
  public static String percent(double share) {
    return Math.round(share * 1000) / 10.0 + "%";
  }

  /**
   * Returns {@code 250 ms}, {@code 1.5 s}, {@code 4 min 10 s}, {@code 2 h 5 min} or {@code 3 days}.
   */
  public static String duration(Duration span) {
    if (span.toMillis() < 1000) {
      return span.toMillis() + " ms";
    }
    if (span.toSeconds() < 60) {
      return span.toSeconds() + rest(".", span.toMillisPart() / 100, "") + " s";
    }
    if (span.toMinutes() < 60) {
      return span.toMinutes() + " min" + rest(" ", span.toSecondsPart(), " s");
    }
    return span.toHours() < 48
        ? span.toHours() + " h" + rest(" ", span.toMinutesPart(), " min")
        : count(span.toDays(), "day");
  }

  /** Shortens text to at most this many characters, never inside a surrogate pair. */
  public static String cut(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    return text.substring(0, length - (Character.isHighSurrogate(text.charAt(length - 2)) ? 2 : 1))
        + "…";
  }

  /** Replaces the characters that would steer a terminal, or turn the text around them. */
  public static String harmless(String text) {
    return CONTROLS.matcher(text).replaceAll("\uFFFD");
  }

  private static String rest(String before, int value, String unit) {
    return value == 0 ? "" : before + value + unit;
  }
}
