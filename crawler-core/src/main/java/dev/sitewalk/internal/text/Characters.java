package dev.sitewalk.internal.text;

/** Tells letters, digits and ideographs apart, with a short way for ASCII. */
public final class Characters {
  /** From here on, scripts put no spaces between words, so each character counts as one. */
  static final char FIRST_UNSPACED = '\u2E80';

  private static final char FIRST_HANGUL = '\uAC00';

  private Characters() {}

  static boolean isInWord(char c) {
    return isDigit(c) || (isLetter(c) && !isIdeograph(c));
  }

  /** Returns whether a character is a word by itself. */
  public static boolean isIdeograph(char c) {
    return c >= FIRST_UNSPACED && c < FIRST_HANGUL;
  }

  public static boolean isLetterOrDigit(char c) {
    return c < 128 ? isLetter(c) || isDigit(c) : Character.isLetterOrDigit(c);
  }

  static boolean isDigit(char c) {
    return c < 128 ? c >= '0' && c <= '9' : Character.isDigit(c);
  }

  static boolean isLetter(char c) {
    return c < 128
        ? (char) ((c | 0x20) - 'a') < 26
        : Character.isAlphabetic(c) || Character.getType(c) == Character.NON_SPACING_MARK;
  }

  static char lower(char c) {
    return c < 128 ? (char) (c | 0x20) : Character.toLowerCase(c);
  }

  public static boolean isCurrency(char c) {
    return Character.getType(c) == Character.CURRENCY_SYMBOL;
  }
}
