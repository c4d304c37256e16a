package dev.sitewalk.internal.page;

import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A number as counters shorten it: 1.4K, 12 тыс., 3万.
 *
 * @param end where it ends in its text
 */
record RoundedNumber(int amount, int end) {
  private static final Pattern DIGITS = Pattern.compile("\\p{Nd}{1,4}([.,]\\p{Nd}{1,2})?");
  private static final Map<String, Integer> SCALES =
      Stream.of(
              scale(1000, "K", "k", "Tsd", "tys", "тыс", "mil", "rb", "천", "ألف"),
              scale(10_000, "万", "萬", "만"),
              scale(1_000_000, "M", "Mio", "mln", "млн", "jt"))
          .flatMap(words -> words)
          .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  private static final WordSet WORDS = new WordSet(SCALES.keySet().stream());

  /** Returns null unless such a word follows the digits in this range. */
  static @Nullable RoundedNumber at(char[] text, int from, int to) {
    int start = to < text.length && Character.isSpaceChar(text[to]) ? to + 1 : to;
    int end = start;
    long word = Hashes.SEED;
    // From U+2E80 on, a character is a word.
    while (end < text.length
        && Character.isLetter(text[end])
        && (end == start || text[start] < '\u2E80')) {
      word = Hashes.add(word, text[end++]);
    }
    Integer scale = WORDS.contains(word) ? SCALES.get(new String(text, start, end - start)) : null;
    if (scale == null) {
      return null;
    }
    String digits = new String(text, from, to - from);
    if (!DIGITS.matcher(digits).matches()) {
      return null;
    }
    long amount =
        new BigDecimal(digits.replace(',', '.')).multiply(BigDecimal.valueOf(scale)).longValue();
    boolean dotted = end - start > 1 && end < text.length && text[end] == '.';
    return amount > Integer.MAX_VALUE
        ? null
        : new RoundedNumber((int) amount, dotted ? end + 1 : end);
  }

  private static Stream<Map.Entry<String, Integer>> scale(int scale, String... words) {
    return Stream.of(words).map(word -> Map.entry(word, scale));
  }
}
