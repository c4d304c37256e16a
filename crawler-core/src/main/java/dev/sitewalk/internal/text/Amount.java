package dev.sitewalk.internal.text;

import static dev.sitewalk.internal.text.Characters.isCurrency;

import java.util.Currency;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Tells what a number in a text is, by the words and signs around it. */
public final class Amount {
  /** ISO's codes, the signs that are made of letters, and common names. */
  private static final Set<String> CURRENCY_WORDS =
      Stream.concat(
              Currency.getAvailableCurrencies().stream().map(Currency::getCurrencyCode),
              Stream.of(
                  "kr Kr zł Kč Ft lei TL Rs Rp RM đ руб грн лв تومان ريال ریال 円 元 원 만원 Euro euro euros dollars pounds pesos reais Franken рублей"
                      .split(" ")))
          .collect(Collectors.toSet());

  private Amount() {}

  /** A word such as "million" may stand between a sum and its currency. */
  public static boolean isMoney(Tokenizer tokens, int at) {
    String before = tokens.signsBefore(at);
    return (before.isEmpty()
            ? CURRENCY_WORDS.contains(tokens.text(at - 1))
            : isCurrency(before.charAt(before.length() - 1)))
        || CURRENCY_WORDS.contains(suffix(tokens, at))
        || beginsWithCurrency(tokens, at + 1)
        || (isWordAfter(tokens, at)
            && !tokens.isNumber(at + 2)
            && beginsWithCurrency(tokens, at + 2));
  }

  /** Returns whether the next token is the unit of a span of time, as in "1.5 hours". */
  public static boolean hasUnit(Tokenizer tokens, int at) {
    return isWordAfter(tokens, at) && RelativeTimes.isUnit(tokens.text(at + 1));
  }

  /** Returns whether it may change by itself: a whole number, a time or a span like "1.5h". */
  public static boolean isCount(Tokenizer tokens, int at) {
    String suffix = suffix(tokens, at);
    return suffix.isEmpty() ? tokens.value(at) >= 0 : RelativeTimes.isUnit(suffix);
  }

  /** Returns a hash of the word that says what a number is, such as "views". */
  public static int name(Tokenizer tokens, int first, int last) {
    String before = tokens.signsBefore(first);
    if (!before.endsWith(":") && !before.endsWith("\uff1a") && isWordAfter(tokens, last)) {
      return tokens.hash(last + 1);
    }
    boolean named = first > 0 && before.length() <= 1 && !tokens.isNumber(first - 1);
    return named ? tokens.hash(first - 1) : 0;
  }

  private static boolean isWordAfter(Tokenizer tokens, int at) {
    return at + 1 < tokens.size()
        && !tokens.isNumber(at + 1)
        && tokens.signsBefore(at + 1).isEmpty();
  }

  /** A sign before another number is that one's. */
  private static boolean beginsWithCurrency(Tokenizer tokens, int at) {
    String signs = StringUtils.stripStart(tokens.signsBefore(at), ". ");
    return signs.isEmpty()
        ? CURRENCY_WORDS.contains(tokens.text(at))
        : isCurrency(signs.charAt(0)) && (signs.length() > 1 || !tokens.isNumber(at));
  }

  private static String suffix(Tokenizer tokens, int at) {
    String number = tokens.text(at);
    int end = number.length();
    while (!Character.isDigit(number.charAt(end - 1))) {
      end--;
    }
    return number.substring(end);
  }
}
