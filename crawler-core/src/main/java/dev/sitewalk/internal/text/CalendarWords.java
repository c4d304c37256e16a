package dev.sitewalk.internal.text;

import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names of months and weekdays, by their hashes. */
public final class CalendarWords {
  private static final List<TextStyle> STYLES =
      List.of(TextStyle.FULL, TextStyle.FULL_STANDALONE, TextStyle.SHORT);
  private static final CalendarWords ENGLISH = new CalendarWords(List.of());
  private static final Map<String, CalendarWords> BY_LANGUAGE = new ConcurrentHashMap<>();

  private final WordSet names;

  private CalendarWords(List<String> foreign) {
    Stream<String> english =
        Stream.concat(Stream.of(Month.values()), Stream.of(DayOfWeek.values()))
            .map(Enum::name)
            .flatMap(name -> Stream.of(name, name.substring(0, 3)));
    names = new WordSet(Stream.concat(foreign.stream(), english).flatMap(CalendarWords::spellings));
  }

  /** Returns the English names, and those of the language in a {@code lang} attribute. */
  public static CalendarWords of(String lang) {
    if (lang.length() < 2
        || lang.regionMatches(true, 0, "en", 0, 2)
        || !Character.isLetter(lang.charAt(0))
        || lang.charAt(0) > 'z'
        || lang.charAt(1) > 'z') {
      return ENGLISH;
    }
    return BY_LANGUAGE.computeIfAbsent(
        lang.substring(0, 2).toLowerCase(Locale.ROOT), CalendarWords::load);
  }

  private static CalendarWords load(String language) {
    Locale locale = Locale.forLanguageTag(language);
    List<String> names = new ArrayList<>();
    for (TextStyle style : STYLES) {
      Stream.of(Month.values()).forEach(month -> names.add(month.getDisplayName(style, locale)));
      Stream.of(DayOfWeek.values()).forEach(day -> names.add(day.getDisplayName(style, locale)));
    }
    return new CalendarWords(names);
  }

  /** Returns the numbers of the months that a text names, in English or this language. */
  public static String months(String text, String lang) {
    List<String> words = List.of(text.toLowerCase(Locale.ROOT).split("\\P{L}+", -1));
    return Stream.of(Month.values())
        .filter(
            month ->
                Stream.of(Locale.ENGLISH, Locale.forLanguageTag(lang))
                    .flatMap(
                        locale -> STYLES.stream().map(style -> month.getDisplayName(style, locale)))
                    .anyMatch(name -> words.contains(name.toLowerCase(Locale.ROOT))))
        .map(month -> String.valueOf(month.getValue()))
        .collect(Collectors.joining(" "));
  }

  boolean contains(long wordHash) {
    return names.contains(wordHash);
  }

  private static Stream<String> spellings(String name) {
    String lower = name.replace(".", "").toLowerCase(Locale.ROOT);
    String upper = lower.toUpperCase(Locale.ROOT);
    return Stream.of(lower, upper, upper.charAt(0) + lower.substring(1));
  }
}
