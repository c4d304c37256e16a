package dev.sitewalk.internal.page;

import java.util.function.BooleanSupplier;

/**
 * Hashes text three ways in one pass: as written, with dates blanked, and with every number
 * blanked. White space never counts, so reformatted markup gives the same hashes.
 */
final class TextDigest {
  private static final int FIRST_YEAR = 1800;
  private static final int LAST_YEAR = 2299;
  private static final int LAST_WEEK = 53;

  private final CalendarWords calendar;
  private long exact;
  private long undated;
  private long numberless;
  private boolean holdsYear;
  private int characters;

  TextDigest(CalendarWords calendar) {
    this.calendar = calendar;
  }

  void add(String text) {
    int length = text.length();
    for (int i = 0; i < length; ) {
      char c = text.charAt(i);
      if (isSpace(c)) {
        i++;
      } else {
        int end = isDigit(c) ? addNumber(text, i) : addWord(text, i);
        characters += end - i;
        i = end;
      }
    }
  }

  private int addNumber(String text, int start) {
    long hash = Hashes.SEED;
    int value = 0;
    int i = start;
    for (; i < text.length() && isDigit(text.charAt(i)); i++) {
      char c = text.charAt(i);
      hash = Hashes.add(hash, c);
      value = Math.min(value * 10 + (c - '0'), 100_000);
    }
    boolean year = value >= FIRST_YEAR && value <= LAST_YEAR;
    holdsYear |= year;
    exact = Hashes.mix(exact, hash);
    if (!year && value > LAST_WEEK) {
      undated = Hashes.mix(undated, hash);
    }
    return i;
  }

  /** Adds a run of letters, or one punctuation mark. */
  private int addWord(String text, int start) {
    char first = text.charAt(start);
    long hash = Hashes.add(Hashes.SEED, first);
    int i = start + 1;
    boolean word = isLetter(first);
    for (; word && i < text.length() && isLetter(text.charAt(i)); i++) {
      hash = Hashes.add(hash, text.charAt(i));
    }
    exact = Hashes.mix(exact, hash);
    // Punctuation goes with the numbers: a month's grid has as many commas or bars as days.
    if (word && !calendar.contains(hash)) {
      undated = Hashes.mix(undated, hash);
      numberless = Hashes.mix(numberless, hash);
    }
    return i;
  }

  long exact() {
    return exact;
  }

  /**
   * Returns the hash with dates blanked, if the text holds a year. Large numbers are blanked only
   * where the URL looks like a calendar's: elsewhere they may be all that tells two products apart.
   */
  long undated(BooleanSupplier calendarUrl) {
    return !holdsYear ? exact : calendarUrl.getAsBoolean() ? numberless : undated;
  }

  long numberless() {
    return numberless;
  }

  int characters() {
    return characters;
  }

  private static boolean isSpace(char c) {
    return c <= ' ' || c == '\u00a0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isLetter(char c) {
    return (char) ((c | 0x20) - 'a') < 26 || c > '\u00a0';
  }
}
