package dev.sitewalk.internal.page;

/** Counts the characters, less white space, and the words of a text that comes in runs. */
final class TextSize {
  private int characters;
  private int words;

  void add(String run) {
    boolean inWord = false;
    for (int at = 0; at < run.length(); at++) {
      char c = run.charAt(at);
      boolean alphanumeric =
          c < 128
              ? (char) ((c | 0x20) - 'a') < 26 || (char) (c - '0') < 10
              : Character.isLetterOrDigit(c) || Character.isAlphabetic(c);
      // Chinese and Japanese have no spaces, so each character counts as a word.
      boolean ideograph = c >= '\u2E80' && c < '\uAC00';
      characters += c <= ' ' || c == '\u00a0' ? 0 : 1;
      words += alphanumeric && (!inWord || ideograph) ? 1 : 0;
      inWord = alphanumeric ? !ideograph : inWord && isJoint(c);
    }
  }

  int characters() {
    return characters;
  }

  int words() {
    return words;
  }

  private static boolean isJoint(char c) {
    return c == '\'' || (c >= ',' && c <= '.') || (c > '\u00a0' && c < '\u2E80');
  }
}
