package dev.sitewalk.internal.page;

import java.util.ArrayList;
import java.util.List;

/** Cuts a text into words and numbers, and tells which of them make up a date or one figure. */
final class WordsAndNumbers {
  private static final int FIRST_YEAR = 1800;
  private static final int LAST_YEAR = 2299;
  private static final int LAST_DAY = 31;
  private static final int LAST_WEEK = 53;

  /** What a word's value is in place of a number. */
  private static final int WORD = -1;

  private static final int CALENDAR_WORD = -2;

  private final CalendarWords calendar;
  private final List<Token> tokens = new ArrayList<>();

  /**
   * A word or a number.
   *
   * @param joint the one character between it and the token before, if there is just one
   */
  record Token(long hash, int value, char joint, int length) {
    /** Returns false for a number, and for the name of a month or a weekday. */
    boolean isWord() {
      return value == WORD;
    }

    boolean isYear() {
      return value >= FIRST_YEAR && value <= LAST_YEAR && length == 4;
    }

    boolean isSmall() {
      return value >= 0 && value <= LAST_DAY && length <= 2;
    }
  }

  WordsAndNumbers(CalendarWords calendar) {
    this.calendar = calendar;
  }

  int size() {
    return tokens.size();
  }

  Token get(int at) {
    return tokens.get(at);
  }

  long[] sortedHashes() {
    return tokens.stream().mapToLong(Token::hash).sorted().toArray();
  }

  /** Returns whether there is a year, and a month or a day, wherever they stand. */
  boolean hasDate() {
    return tokens.stream().anyMatch(Token::isYear)
        && tokens.stream().anyMatch(token -> token.isSmall() || token.value() == CALENDAR_WORD);
  }

  /** Returns whether a token goes on with the number before it, as in 4.50 or 7:15. */
  boolean goesOn(int at) {
    return at > 0
        && at < tokens.size()
        && tokens.get(at).value() >= 0
        && tokens.get(at - 1).value() >= 0
        && ".,:".indexOf(tokens.get(at).joint()) >= 0;
  }

  /**
   * A year, a month's or weekday's name, or a small number beside one of those or joined to a year.
   */
  boolean isPartOfDate(int at) {
    Token token = tokens.get(at);
    if (token.value() == CALENDAR_WORD || (token.isYear() && !isDecimal(at))) {
      return true;
    }
    if (!token.isSmall()) {
      return false;
    }
    for (int step : new int[] {-1, 1}) {
      int next = at + step;
      if (next >= 0
          && next < tokens.size()
          && tokens.get(next).value() == CALENDAR_WORD
          && !isDecimal(at)) {
        return true;
      }
      for (int hops = 0;
          hops < 2
              && next >= 0
              && next < tokens.size()
              && "-/.".indexOf(tokens.get(Math.max(next, next - step)).joint()) >= 0;
          hops++, next += step) {
        if (tokens.get(next).isYear() && (hops == 1 || !isDecimal(next))) {
          return true;
        }
        if (!tokens.get(next).isSmall()) {
          break;
        }
      }
    }
    return false;
  }

  /** 1.2024 is a figure, and 1.12.2024 a date. */
  private boolean isDecimal(int at) {
    int first = at;
    int last = at;
    while (first > 0 && isPoint(first)) {
      first--;
    }
    while (last + 1 < tokens.size() && isPoint(last + 1)) {
      last++;
    }
    return last - first == 1;
  }

  private boolean isPoint(int at) {
    return goesOn(at) && tokens.get(at).joint() != ':';
  }

  /**
   * A row or a cell of a month's grid counts up by one, and starts again after a month's end. It
   * may begin with its week's number.
   */
  boolean isRowOfDays() {
    int before = -1;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      boolean week = i == 0 && token.value() > 0 && token.value() <= LAST_WEEK;
      if (token.value() != CALENDAR_WORD
          && !(week && (tokens.size() == 1 || tokens.get(1).joint() == ' '))) {
        if (!token.isSmall()
            || (before >= 0 && token.value() != before + 1 && token.value() != 1)) {
          return false;
        }
        before = token.value();
      }
    }
    return true;
  }

  /** Replaces the tokens with those of another text. */
  void read(String written) {
    char[] text = written.toCharArray();
    tokens.clear();
    int gap = 0;
    for (int at = 0; at < text.length; ) {
      char first = text[at];
      boolean number = isDigit(first);
      if (!number && !isLetter(first)) {
        at++;
        gap++;
        continue;
      }
      int start = at;
      long hash = Hashes.SEED;
      int value = 0;
      // These characters are units of a date in Chinese, Japanese and Korean.
      boolean unit = start > 0 && isDigit(text[start - 1]) && "年月日년월일".indexOf(first) >= 0;
      for (;
          at < text.length
              && (number ? isDigit(text[at]) : isLetter(text[at]))
              && !(unit && at > start);
          at++) {
        char c = text[at];
        hash = Hashes.add(hash, c < 128 ? (char) (c | 0x20) : Character.toLowerCase(c));
        value = number ? Math.min(value * 10 + Character.digit(c, 10), 100_000_000) : value;
      }
      boolean ordinal =
          !number
              && gap == 0
              && !tokens.isEmpty()
              && tokens.get(tokens.size() - 1).isSmall()
              && "st nd rd th er".contains(written.substring(start, at))
              && at - start == 2;
      if (!ordinal) {
        tokens.add(
            new Token(
                number && value < 100_000_000 ? Hashes.mix(1, value) : hash,
                number
                    ? (first >= 128 && isYearOfAnotherEra(value) ? FIRST_YEAR : value)
                    : unit || calendar.contains(hash) ? CALENDAR_WORD : WORD,
                gap == 1 ? text[start - 1] : ' ',
                at - start));
      }
      gap = 0;
    }
  }

  /** Islamic, Persian and Buddhist years. They count as such only in their own scripts' digits. */
  private static boolean isYearOfAnotherEra(int value) {
    return (value >= 1200 && value < 1600) || (value >= 2400 && value < 2800);
  }

  private static boolean isDigit(char c) {
    return c < 128 ? c >= '0' && c <= '9' : Character.isDigit(c);
  }

  private static boolean isLetter(char c) {
    return (char) ((c | 0x20) - 'a') < 26 || (c > '\u00bf' && Character.isLetter(c));
  }
}
