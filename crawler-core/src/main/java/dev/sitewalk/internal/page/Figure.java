package dev.sitewalk.internal.page;

import java.util.Currency;
import java.util.stream.Stream;

/**
 * A number in a text.
 *
 * @param hash of how it is written; for a whole number, of its separator alone
 * @param amount a whole number's value; 0 for a price, a decimal or a time, which count nothing
 * @param name a hash of the word that says what it is, such as "views"
 * @param rounded whether that amount is a {@link RoundedNumber}
 * @param end where it ends in its text
 */
record Figure(long hash, int amount, long name, boolean rounded, int end) {
  private static final int MAX_AMOUNT_LENGTH = 9;

  /** ISO's codes, the signs that are made of letters, and common names. */
  private static final WordSet CURRENCY_WORDS =
      new WordSet(
          Stream.concat(
              Currency.getAvailableCurrencies().stream().map(Currency::getCurrencyCode),
              Stream.of(
                  "kr", "Kr", "zł", "Kč", "Ft", "lei", "TL", "Rs", "Rp", "RM", "đ", "руб", "грн",
                  "лв", "تومان", "ريال", "ریال", "円", "元", "원", "Euro", "euro", "euros", "dollars",
                  "pounds", "pesos", "reais", "Franken", "рублей")));

  /** Returns where the digits that begin here end, with their separators. */
  private static int endOfDigits(char[] text, int from) {
    int at = from;
    while (at < text.length
        && (Character.isDigit(text[at])
            || (".,:\u00a0\u202f".indexOf(text[at]) >= 0
                && at + 1 < text.length
                && Character.isDigit(text[at + 1])))) {
      at++;
    }
    return at;
  }

  static Figure at(char[] text, int from) {
    int digits = endOfDigits(text, from);
    RoundedNumber rounded = RoundedNumber.at(text, from, digits);
    int to = rounded == null ? digits : rounded.end();
    int before = skipSpace(text, from - 1, -1);
    int after = skipSpace(text, to, 1);
    boolean labelled = before >= 0 && (text[before] == ':' || text[before] == '\uff1a');
    long name =
        !labelled && after < text.length && Character.isLetter(text[after])
            ? word(text, after, 1)
            : word(text, labelled ? skipSpace(text, before - 1, -1) : before, -1);
    boolean price = isCurrency(text, before, -1) || isCurrency(text, after, 1);
    if (rounded != null && !price) {
      return new Figure(0, rounded.amount(), name, true, to);
    }
    int amount = price ? -1 : amountOf(text, from, to);
    if (amount >= 0) {
      return new Figure(
          to - from > 4 && !Character.isDigit(text[to - 4]) ? text[to - 4] : 0,
          amount,
          name,
          false,
          to);
    }
    long hash = Hashes.SEED;
    for (int at = from; at < to; at++) {
      hash = Hashes.add(hash, text[at]);
    }
    return new Figure(hash, 0, name, false, to);
  }

  /** Returns one figure that stands for both. */
  Figure and(Figure next) {
    return new Figure(Hashes.mix(whole(), next.whole()), 0, name, false, next.end);
  }

  long whole() {
    return Hashes.mix(hash, amount);
  }

  /** Reads 1234 or 1,234, and gives -1 for 1.5, 007 or 12:30. */
  private static int amountOf(char[] text, int from, int to) {
    if (to - from > MAX_AMOUNT_LENGTH || (to - from > 1 && Character.digit(text[from], 10) == 0)) {
      return -1;
    }
    int amount = 0;
    for (int at = from; at < to; at++) {
      int digit = Character.digit(text[at], 10);
      if (digit < 0 && (to - at) % 4 != 0) {
        return -1;
      }
      amount = digit < 0 ? amount : 10 * amount + digit;
    }
    return amount;
  }

  private static int skipSpace(char[] text, int from, int step) {
    int at = from;
    while (at >= 0 && at < text.length && (text[at] <= ' ' || text[at] == '\u00a0')) {
      at += step;
    }
    return at;
  }

  private static long word(char[] text, int from, int step) {
    long hash = Hashes.SEED;
    for (int at = from; at >= 0 && at < text.length && Character.isLetter(text[at]); at += step) {
      hash = Hashes.add(hash, text[at]);
    }
    return hash;
  }

  /** Looks at the sign or the word that begins here, or with a step of -1, ends here. */
  private static boolean isCurrency(char[] text, int at, int step) {
    if (at < 0 || at >= text.length) {
      return false;
    }
    int start = at;
    while (step < 0 && start > 0 && Character.isLetter(text[start - 1])) {
      start--;
    }
    return Character.getType(text[at]) == Character.CURRENCY_SYMBOL
        || (Character.isLetter(text[at]) && CURRENCY_WORDS.contains(word(text, start, 1)));
  }
}
