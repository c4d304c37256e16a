package dev.sitewalk.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code 500ms}, {@code 90s}, {@code 1h30m} and the like. */
public final class Durations {
  private static final Duration MAX = Duration.ofDays(3650);
  private static final Pattern PART =
      Pattern.compile(
          "\\G\\s*+(\\d{1,12}(?:\\.\\d{1,9})?|\\.\\d{1,9})\\s*+(ms|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)(?![a-z])");

  private Durations() {}

  /**
   * Reads a duration as a person types it.
   *
   * @throws IllegalArgumentException with words that can be shown, if it is none
   */
  public static Duration parse(String typed) {
    String text = typed.strip().toLowerCase(Locale.ROOT);
    if (text.equals("0")) {
      return Duration.ZERO;
    }
    BigDecimal millis = BigDecimal.ZERO;
    int end = 0;
    for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
      millis =
          millis.add(
              new BigDecimal(part.group(1))
                  .multiply(BigDecimal.valueOf(unit(part.group(2)).toMillis())));
    }
    if (end == 0 || end < text.length()) {
      throw new IllegalArgumentException(
          "'"
              + typed
              + "' is not a duration; give a number and a unit, such as 500ms, 90s, 10m, 6h or 2d");
    }
    if (millis.compareTo(BigDecimal.valueOf(MAX.toMillis())) > 0) {
      throw new IllegalArgumentException("'" + typed + "' is longer than the limit of ten years");
    }
    return Duration.ofMillis(millis.longValue());
  }

  private static Duration unit(String name) {
    return switch (name.charAt(0)) {
      case 's' -> Duration.ofSeconds(1);
      case 'm' -> name.equals("ms") ? Duration.ofMillis(1) : Duration.ofMinutes(1);
      case 'h' -> Duration.ofHours(1);
      case 'd' -> Duration.ofDays(1);
      default -> Duration.ofDays(7);
    };
  }
}
