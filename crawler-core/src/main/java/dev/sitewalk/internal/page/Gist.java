package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.PageUrl;
import java.util.List;

/**
 * Hashes of what a text says, apart from what tells one request from the next.
 *
 * @param strict without paths, ids and times
 * @param loose also without any number, or the page's address in words
 */
public record Gist(long strict, long loose) {
  private static final int MAX_CHARACTERS = 16_000;
  private static final int MAX_CHARACTERS_FOR_ECHO = 2_000;
  private static final int ID_LENGTH = 6;
  private static final int CAPITALS_IN_AN_ID = 8;

  /**
   * Of a page's text and its links' texts. A long page is no message, and just gets the hash that
   * is given.
   */
  static Gist of(PageUrl url, List<Block> blocks, int characters, long ifLong) {
    if (characters > MAX_CHARACTERS) {
      return new Gist(ifLong, ifLong);
    }
    Echo echo = characters <= MAX_CHARACTERS_FOR_ECHO ? new Echo(url) : null;
    long strict = Hashes.SEED;
    long loose = Hashes.SEED;
    for (Block block : blocks) {
      if (block.kind() != Block.Kind.TITLE) {
        strict = add(strict, block.text(), true);
        loose =
            add(
                loose,
                echo == null ? block.text() : echo.removeFrom(withoutIds(block.text())),
                false);
      }
    }
    return new Gist(strict, loose);
  }

  public static long strict(String text) {
    return add(Hashes.SEED, text, true);
  }

  public static long loose(String text) {
    return add(Hashes.SEED, text, false);
  }

  /** Lower case would hide the ids that are known by their capitals. */
  private static String withoutIds(String text) {
    StringBuilder rest = null;
    for (int at = 0; at < text.length(); ) {
      int end = isInToken(text.charAt(at)) ? endOfToken(text, at) : at + 1;
      if (end - at >= CAPITALS_IN_AN_ID && capitals(text, at, end) >= CAPITALS_IN_AN_ID) {
        rest = rest == null ? new StringBuilder(text) : rest;
        rest.replace(at, end, " ".repeat(end - at));
      }
      at = end;
    }
    return rest == null ? text : rest.toString();
  }

  private static long add(long before, String text, boolean shortNumbers) {
    long hash = before;
    for (int at = 0; at < text.length(); ) {
      char first = text.charAt(at);
      if (!isInToken(first)) {
        hash =
            first > '\u00bf' && Character.isLetterOrDigit(first) ? Hashes.add(hash, first) : hash;
        at++;
        continue;
      }
      int end = endOfToken(text, at);
      long withToken = hash;
      int letters = 0;
      int digits = 0;
      boolean path = false;
      boolean time = false;
      for (int i = at; i < end; i++) {
        char c = text.charAt(i);
        boolean digit = c >= '0' && c <= '9';
        boolean letter = (char) ((c | 0x20) - 'a') < 26;
        letters += letter ? 1 : 0;
        time |= c == ':' && digits > 0 && i + 1 < end;
        digits += digit ? 1 : 0;
        path |= c == '/' || (c == '%' && i + 1 < end);
        withToken = letter || digit ? Hashes.add(withToken, c) : withToken;
      }
      boolean id =
          digits > 0
              ? !shortNumbers || letters > 0 || time || digits >= ID_LENGTH
              : letters >= CAPITALS_IN_AN_ID && capitals(text, at, end) >= CAPITALS_IN_AN_ID;
      hash = path || id ? hash : withToken;
      at = end;
      // A path may go on in any alphabet.
      while (path && at < text.length() && text.charAt(at) > ' ' && text.charAt(at) < '\u2E80') {
        at++;
      }
    }
    return hash;
  }

  private static int endOfToken(String text, int from) {
    int end = from;
    while (end < text.length() && isInToken(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private static int capitals(String text, int from, int end) {
    int count = 0;
    for (int i = from; i < end; i++) {
      count += text.charAt(i) >= 'A' && text.charAt(i) <= 'Z' ? 1 : 0;
    }
    return count;
  }

  private static boolean isInToken(char c) {
    return c > ' ' && c < 127;
  }
}
