package dev.sitewalk.internal.page;

/**
 * Hashes text two ways in one pass: as written, and with numbers and the names of months and days
 * blanked. White space never counts.
 */
final class TextDigest {
  private final CalendarWords calendar;
  private long exact;
  private long numberless;
  private int characters;
  private int words;

  TextDigest(CalendarWords calendar) {
    this.calendar = calendar;
  }

  void add(String text) {
    int length = text.length();
    for (int i = 0; i < length; ) {
      char c = text.charAt(i);
      if (c <= ' ' || c == '\u00a0') {
        i++;
      } else {
        int end = addToken(text, i);
        characters += end - i;
        words += wordsIn(text, i, end);
        i = end;
      }
    }
  }

  /** Adds a run of digits, a run of letters, or one punctuation mark. */
  private int addToken(String text, int start) {
    char first = text.charAt(start);
    long hash = Hashes.add(Hashes.SEED, first);
    int i = start + 1;
    boolean word = isLetter(first);
    for (boolean number = isDigit(first);
        i < text.length() && (word ? isLetter(text.charAt(i)) : number && isDigit(text.charAt(i)));
        i++) {
      hash = Hashes.add(hash, text.charAt(i));
    }
    exact = Hashes.mix(exact, hash);
    if (word && !calendar.contains(hash) && first != '年' && first != '月') {
      numberless = Hashes.mix(numberless, hash);
    }
    return i;
  }

  long exact() {
    return exact;
  }

  long numberless() {
    return numberless;
  }

  int words() {
    return words;
  }

  /** In Chinese and Japanese, which have no spaces, each character counts as a word. */
  private static int wordsIn(String text, int start, int end) {
    char first = text.charAt(start);
    if (first >= '\u2E80' && first < '\uAC00') {
      return end - start;
    }
    boolean follows = start > 0 && "'-.,".indexOf(text.charAt(start - 1)) >= 0;
    return !follows
            && (first > '\u00a0'
                ? Character.isLetterOrDigit(first)
                : isLetter(first) || isDigit(first))
        ? 1
        : 0;
  }

  int characters() {
    return characters;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isLetter(char c) {
    return (char) ((c | 0x20) - 'a') < 26 || c > '\u00a0';
  }
}
