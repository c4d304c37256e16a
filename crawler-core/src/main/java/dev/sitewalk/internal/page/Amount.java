package dev.sitewalk.internal.page;

import java.util.Currency;
import java.util.stream.Stream;

/**
 * A number in a text.
 *
 * @param whole its value, if it is written as a whole number, and otherwise 0
 * @param hash of how it is written, less that value
 * @param name a hash of the word that says what it is, such as "views"
 * @param end where it ends in its text
 */
record Amount(Type type, int whole, long hash, long name, int end) {
  private static final int MAX_WHOLE_LENGTH = 9;

  /** ISO's codes, the signs that are made of letters, and common names. */
  private static final WordSet CURRENCY_WORDS =
      new WordSet(
          Stream.concat(
              Currency.getAvailableCurrencies().stream().map(Currency::getCurrencyCode),
              Stream.of(
                  "kr", "Kr", "zł", "Kč", "Ft", "lei", "TL", "Rs", "Rp", "RM", "đ", "руб", "грн",
                  "лв", "تومان", "ريال", "ریال", "円", "万円", "元", "万元", "원", "만원", "Euro", "euro",
                  "euros", "dollars", "pounds", "pesos", "reais", "Franken", "рублей")));

  /** What a number is. */
  enum Type {
    /** A whole number, a time of day or a span of time, any of which may change by itself. */
    COUNT,
    MONEY,
    /** A decimal, such as a weight or a version. */
    OTHER
  }

  /** Reads the number whose first digit is here. */
  static Amount at(String text, int from) {
    int digits = endOfDigits(text, from);
    int before = skipSpace(text, from - 1, -1);
    int next = skipSpace(text, digits, 1);
    boolean money =
        isCurrency(text, before, -1)
            || isCurrency(text, next, 1)
            || isCurrency(text, afterWord(text, next), 1);
    int unit = money || !isLetter(text, next) ? 0 : RelativeTimes.endOfUnit(text, next);
    int end = Math.max(digits, unit);
    int after = skipSpace(text, end, 1);
    boolean labelled =
        before >= 0 && (text.charAt(before) == ':' || text.charAt(before) == '\uff1a');
    long name =
        !labelled && isLetter(text, after)
            ? word(text, after, 1)
            : word(text, labelled ? skipSpace(text, before - 1, -1) : before, -1);
    int whole = wholeNumber(text, from, digits);
    String rest = text.substring(whole < 0 ? from : digits, end);
    Type type =
        money
            ? Type.MONEY
            : whole >= 0 || unit != 0 || rest.indexOf(':') >= 0 ? Type.COUNT : Type.OTHER;
    return new Amount(type, Math.max(whole, 0), Hashes.ofVisible(rest), name, end);
  }

  private static int endOfDigits(String text, int from) {
    int at = from;
    while (isDigit(text, at)
        || (isDigit(text, at + 1) && ".,:\u00a0\u202f".indexOf(text.charAt(at)) >= 0)) {
      at++;
    }
    return at;
  }

  /** Reads 1234 or 1,234, and gives -1 for 1.5 or 12:30. */
  private static int wholeNumber(String text, int from, int to) {
    int value = 0;
    for (int at = from; at < to; at++) {
      int digit = Character.digit(text.charAt(at), 10);
      if (to - from > MAX_WHOLE_LENGTH || (digit < 0 && (to - at) % 4 != 0)) {
        return -1;
      }
      value = digit < 0 ? value : 10 * value + digit;
    }
    return value;
  }

  private static int skipSpace(String text, int from, int step) {
    int at = from;
    while (at >= 0
        && at < text.length()
        && (text.charAt(at) <= ' ' || text.charAt(at) == '\u00a0')) {
      at += step;
    }
    return at;
  }

  /** A word such as "million" may stand between a sum and its currency. */
  private static int afterWord(String text, int from) {
    int at = from;
    while (isLetter(text, at) || (at > from && text.startsWith(".", at))) {
      at++;
    }
    at = skipSpace(text, at, 1);
    return isDigit(text, at + 1) ? from : at;
  }

  private static long word(String text, int from, int step) {
    long hash = Hashes.SEED;
    for (int at = from; isLetter(text, at); at += step) {
      hash = Hashes.add(hash, text.charAt(at));
    }
    return hash;
  }

  /** Looks at the sign or the word that begins here, or with a step of -1, ends here. */
  private static boolean isCurrency(String text, int at, int step) {
    if (!isLetter(text, at)) {
      return at >= 0
          && at < text.length()
          && Character.getType(text.charAt(at)) == Character.CURRENCY_SYMBOL;
    }
    int start = at;
    while (step < 0 && isLetter(text, start - 1)) {
      start--;
    }
    return CURRENCY_WORDS.contains(word(text, start, 1));
  }

  private static boolean isLetter(String text, int at) {
    return at >= 0 && at < text.length() && Character.isLetter(text.charAt(at));
  }

  private static boolean isDigit(String text, int at) {
    return at < text.length() && Character.isDigit(text.charAt(at));
  }
}
