package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.PageUrl;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Hashes of what a text says, apart from what tells one request from the next.
 *
 * @param strict without paths, ids and times
 * @param loose also without any number, or the page's address in words
 */
public record Gist(int strict, long loose) {
  private static final Gist EMPTY = new Gist(0, Hashes.SEED);
  private static final int MAX_CHARACTERS = 16_000;
  private static final int MAX_CHARACTERS_FOR_ECHO = 2_000;
  private static final int ID_LENGTH = 6;
  private static final int CAPITALS_IN_AN_ID = 8;
  private static final Pattern ID_IN_CAPITALS =
      Pattern.compile("(?<![!-~])(?:[!-@\\[-~]*+[A-Z]){" + CAPITALS_IN_AN_ID + "}[!-~]*+");

  /**
   * Of a page's text and its links' texts. A long page is no message, and just gets the hash that
   * is given.
   */
  static Gist of(PageUrl url, List<Block> blocks, int characters, long ifLong) {
    if (characters > MAX_CHARACTERS) {
      return new Gist(Long.hashCode(ifLong), ifLong);
    }
    Echo echo = characters <= MAX_CHARACTERS_FOR_ECHO ? new Echo(url) : null;
    Gist gist = EMPTY;
    for (Block block : blocks) {
      if (block.kind() != Block.Kind.TITLE) {
        Gist whole = gist.and(block.text());
        // Taking the address out leaves lower case, which would hide the ids that are known by
        // their capitals.
        gist =
            echo == null || !echo.mayBeIn(block.text())
                ? whole
                : new Gist(
                    whole.strict,
                    gist.and(echo.removeFrom(ID_IN_CAPITALS.matcher(block.text()).replaceAll(" ")))
                        .loose);
      }
    }
    return gist;
  }

  public static long strict(String text) {
    return EMPTY.and(text).strict;
  }

  public static long loose(String text) {
    return EMPTY.and(text).loose;
  }

  private Gist and(String more) {
    char[] text = more.toCharArray();
    int withNumbers = strict;
    long words = loose;
    for (int at = 0; at < text.length; ) {
      if (!isInToken(text[at])) {
        char c = text[at++];
        if (c > '\u00bf' && Character.isLetterOrDigit(c)) {
          withNumbers = Hashes.addShort(withNumbers, c);
          words = Hashes.add(words, Character.toLowerCase(c));
        }
        continue;
      }
      int strictWithToken = withNumbers;
      long looseWithToken = words;
      int letters = 0;
      int capitals = 0;
      int digits = 0;
      boolean path = false;
      boolean time = false;
      for (; at < text.length && isInToken(text[at]); at++) {
        char c = text[at];
        if ((char) ((c | 0x20) - 'a') < 26) {
          letters++;
          capitals += c < 'a' ? 1 : 0;
          strictWithToken = Hashes.addShort(strictWithToken, c);
          looseWithToken = Hashes.add(looseWithToken, (char) (c | 0x20));
        } else if (c >= '0' && c <= '9') {
          digits++;
          strictWithToken = Hashes.addShort(strictWithToken, c);
        } else {
          boolean goesOn = at + 1 < text.length && isInToken(text[at + 1]);
          time |= c == ':' && digits > 0 && goesOn;
          path |= c == '/' || (c == '%' && goesOn);
        }
      }
      if (!path && digits == 0 && capitals < CAPITALS_IN_AN_ID) {
        withNumbers = strictWithToken;
        words = looseWithToken;
      } else if (!path && letters == 0 && !time && digits < ID_LENGTH) {
        withNumbers = strictWithToken;
      }
      // A path may go on in any alphabet.
      while (path && at < text.length && text[at] > ' ' && text[at] < '\u2E80') {
        at++;
      }
    }
    return new Gist(withNumbers, words);
  }

  private static boolean isInToken(char c) {
    return c > ' ' && c < 127;
  }
}
