package dev.sitewalk.internal.page;

import java.util.function.BooleanSupplier;

/**
 * Hashes text three ways in one pass: as written, with dates blanked, and with every number
 * blanked. White space never counts, so reformatted markup gives the same hashes.
 */
final class TextDigest {
  private static final int FIRST_YEAR = 1800;
  private static final int LAST_YEAR = 2299;
  private static final int DAYS_IN_A_GRID = 28;

  private final CalendarWords calendar;
  private long exact;
  private long undated;
  private long numberless;
  private boolean holdsYear;
  private int characters;

  // The run of numbers, punctuation and calendar words since the last ordinary word.
  private long run;
  private int runDays;
  private boolean runIsDate;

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
    run = year ? run : Hashes.mix(run, hash);
    runDays += value <= 31 ? 1 : 0;
    runIsDate |=
        runDays >= DAYS_IN_A_GRID
            || (year && (joinsNumber(text, i, 1) || joinsNumber(text, start - 1, -1)));
    return i;
  }

  /** Returns whether a separator and a digit follow in this direction, as in 2025-03 or 3/2025. */
  private static boolean joinsNumber(String text, int at, int step) {
    int next = at + step;
    return next >= 0
        && next < text.length()
        && "-/.年".indexOf(text.charAt(at)) >= 0
        && isDigit(text.charAt(next));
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
    if (word && (calendar.contains(hash) || first == '年' || first == '月')) {
      runIsDate = true;
    } else if (word) {
      undated = Hashes.mix(withRun(), hash);
      numberless = Hashes.mix(numberless, hash);
      run = 0;
      runDays = 0;
      runIsDate = false;
    }
    return i;
  }

  private long withRun() {
    return runIsDate ? undated : undated + run;
  }

  long exact() {
    return exact;
  }

  /**
   * Returns the hash with dates blanked, if the text holds a year. Numbers outside a date are
   * blanked only where the URL looks like a calendar's: elsewhere they may be all that tells two
   * products apart.
   */
  long undated(BooleanSupplier calendarUrl) {
    return !holdsYear ? exact : calendarUrl.getAsBoolean() ? numberless : withRun();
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
