package dev.sitewalk.internal.text;

import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlShape;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Finds where a text only echoes its page's address, as "Results for green tea" does on {@code
 * /search?q=green+tea}. An echo is a whole segment of the path, a whole name or value of the query,
 * or a number from either.
 */
public final class AddressWords {
  private static final int MAX_PHRASES = Long.SIZE;
  private static final int LONGEST_PART = 400;
  private static final int SIEVE_MASK = 255;

  /** From here on, a number in an address may be a count of days or seconds. */
  private static final int LEAST_TIMESTAMP = 10_000;

  private static final Pattern NUMBER =
      Pattern.compile("(?<![\\da-f])(?=\\d*+[a-f])(?=[a-f]*+\\d)[\\da-f]{7,}+|(\\d++)");

  private final List<int[]> phrases = new ArrayList<>();

  /** For the hash of a token, a bit for each phrase that may begin with it. */
  private final long[] sieve = new long[SIEVE_MASK + 1];

  private boolean dated;
  private int numbers;
  private int years;

  public AddressWords(PageUrl url, Tokenizer tokens) {
    for (var parts = new StringTokenizer(url.pathAndQuery(), "/?&;="); parts.hasMoreTokens(); ) {
      String written = parts.nextToken();
      if (written.length() > LONGEST_PART) {
        written = written.substring(0, LONGEST_PART).replaceFirst("%.?$", "");
      }
      String part = Escapes.decode(written);
      if (!part.equals(written)) {
        add(tokens.read(written));
      }
      int dot = part.lastIndexOf('.');
      if (dot > 0) {
        add(tokens.read(part.substring(0, dot)));
      }
      if (NumberUtils.isDigits(part)) {
        addNumber(tokens.read(part));
      } else {
        add(tokens.read(part));
        dated |= tokens.namesDate();
        if (UrlShape.hasDigit(part)) {
          addNumbersWithin(part, tokens);
        }
      }
    }
  }

  /** Returns whether the address may name a date, so that the dates on its page only echo it. */
  public boolean isDated() {
    return dated || (years > 0 && numbers > 1);
  }

  /** Returns whether its only number may be a year, or just as well an item's number. */
  public boolean hasLoneYear() {
    return !isDated() && years > 0;
  }

  public boolean hasNumber() {
    return numbers > 0;
  }

  /** Marks the echoes among some tokens, and returns those tokens. */
  public Tokenizer markEchoes(Tokenizer tokens) {
    for (int at = 0; at < tokens.size(); at++) {
      for (long left = sieve[tokens.hash(at) & SIEVE_MASK]; left != 0; left &= left - 1) {
        tokens.markEcho(at, phrases.get(Long.numberOfTrailingZeros(left)));
      }
    }
    return tokens;
  }

  /** The digits within an id such as 5f2c9a01 are no numbers. */
  private void addNumbersWithin(String part, Tokenizer tokens) {
    for (Matcher found = NUMBER.matcher(part); found.find(); ) {
      if (found.group(1) == null) {
        numbers++;
      } else {
        addNumber(tokens.read(found.group(1)));
      }
    }
  }

  private void addNumber(Tokenizer number) {
    add(number);
    numbers++;
    years += number.type(0) == Tokenizer.Type.DATE ? 1 : 0;
    dated |= number.value(0) >= LEAST_TIMESTAMP;
  }

  private void add(Tokenizer tokens) {
    if (tokens.size() > 0 && phrases.size() < MAX_PHRASES) {
      sieve[tokens.hash(0) & SIEVE_MASK] |= 1L << phrases.size();
      phrases.add(tokens.hashes());
    }
  }
}
