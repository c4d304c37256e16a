package dev.sitewalk.internal.text;

import com.carrotsearch.hppc.IntIntHashMap;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The names of months and weekdays. */
public final class CalendarWords {
  private static final List<TextStyle> STYLES =
      List.of(TextStyle.FULL, TextStyle.FULL_STANDALONE, TextStyle.SHORT);

  /** The name of a month or a weekday. */
  static final int NAME = 2;

  /** A word like "ago". */
  private static final int RELATIVE = 1;

  private static final Map<String, IntIntHashMap> BY_LANGUAGE = new ConcurrentHashMap<>();
  private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz";
  private static final List<Enum<?>> ALL =
      Stream.<Enum<?>>concat(Stream.of(Month.values()), Stream.of(DayOfWeek.values())).toList();

  private CalendarWords() {}

  /**
   * Maps the hashes of words to {@link #NAME} or {@link #RELATIVE}. The names are English and those
   * of this language. It is one sparse map, since every word of every page is looked up in it.
   */
  static IntIntHashMap of(String lang) {
    String code = StringUtils.left(lang, 2).toLowerCase(Locale.ROOT);
    boolean valid = code.length() == 2 && StringUtils.containsOnly(code, LETTERS);
    return BY_LANGUAGE.computeIfAbsent(
        valid ? code : "en",
        key -> {
          IntIntHashMap senses = new IntIntHashMap(1500);
          RelativeTimes.markers().forEach(word -> senses.put(word, RELATIVE));
          ALL.stream()
              .flatMap(each -> names(each, key))
              .forEach(name -> senses.put(Hashes.ofWord(name), NAME));
          return senses;
        });
  }

  /** Returns the numbers of the months that a text names, in English or this language. */
  public static String months(String text, String lang) {
    List<String> words = List.of(text.toLowerCase(Locale.ROOT).split("\\P{L}+", -1));
    return Stream.of(Month.values())
        .filter(month -> names(month, lang).anyMatch(words::contains))
        .map(month -> String.valueOf(month.getValue()))
        .collect(Collectors.joining(" "));
  }

  /** English needs none of Java's locale data, which is slow to load. */
  private static Stream<String> names(Enum<?> monthOrDay, String lang) {
    Locale locale = Locale.forLanguageTag(lang);
    Function<TextStyle, String> name =
        style ->
            monthOrDay instanceof Month month
                ? month.getDisplayName(style, locale)
                : ((DayOfWeek) monthOrDay).getDisplayName(style, locale);
    Stream<String> foreign = lang.equals("en") ? Stream.empty() : STYLES.stream().map(name);
    return Stream.concat(Stream.of(monthOrDay.name(), monthOrDay.name().substring(0, 3)), foreign)
        .map(each -> each.replace(".", "").toLowerCase(Locale.ROOT));
  }
}
