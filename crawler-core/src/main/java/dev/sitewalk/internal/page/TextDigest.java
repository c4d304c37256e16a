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

  /** Adds each run of digits, each run of letters, and each punctuation mark. */
  void add(String run) {
    char[] text = run.toCharArray();
    for (int at = 0; at < text.length; ) {
      int start = at;
      char first = text[at++];
      if (first <= ' ' || first == '\u00a0') {
        continue;
      }
      long hash = Hashes.add(Hashes.SEED, first);
      boolean word = isLetter(first);
      boolean number = isDigit(first);
      for (; at < text.length && (word ? isLetter(text[at]) : number && isDigit(text[at])); at++) {
        hash = Hashes.add(hash, text[at]);
      }
      exact = Hashes.mix(exact, hash);
      if (word && !calendar.contains(hash) && first != '年' && first != '月') {
        numberless = Hashes.mix(numberless, hash);
      }
      characters += at - start;
      if (first >= '\u2E80' && first < '\uAC00') {
        // Chinese and Japanese have no spaces, so each character counts as a word.
        words += at - start;
      } else if ((word || number)
          && (start == 0 || !isJoint(text[start - 1]))
          && (first < 128 || Character.isLetterOrDigit(first))) {
        words++;
      }
    }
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

  private static boolean isJoint(char c) {
    return c == '\'' || (c >= ',' && c <= '.');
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
