package dev.sitewalk.internal.page;

import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The names of months and weekdays, by their hashes. */
final class CalendarWords {
  private static final CalendarWords ENGLISH = new CalendarWords(List.of());
  private static final Map<String, CalendarWords> BY_LANGUAGE = new ConcurrentHashMap<>();

  /**
   * One bit for each name. It stays in the processor's cache, and turns nearly every other word
   * away.
   */
  private final long[] sieve = new long[64];

  private final long[] table = new long[2048];

  private CalendarWords(List<String> foreign) {
    foreign.forEach(this::addSpellings);
    Stream.concat(Stream.of(Month.values()), Stream.of(DayOfWeek.values()))
        .map(Enum::name)
        .forEach(
            name -> {
              addSpellings(name);
              addSpellings(name.substring(0, 3));
            });
  }

  /** Returns the English names, and those of the language in a {@code lang} attribute. */
  static CalendarWords of(String lang) {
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
    for (TextStyle style : List.of(TextStyle.FULL, TextStyle.FULL_STANDALONE, TextStyle.SHORT)) {
      Stream.of(Month.values()).forEach(month -> names.add(month.getDisplayName(style, locale)));
      Stream.of(DayOfWeek.values()).forEach(day -> names.add(day.getDisplayName(style, locale)));
    }
    return new CalendarWords(names);
  }

  boolean contains(long wordHash) {
    return passesSieve(wordHash) && table[slot(wordHash)] != 0;
  }

  private boolean passesSieve(long hash) {
    return (sieve[(int) (hash >>> 20) & 63] << ~(hash >>> 26)) < 0;
  }

  private void addSpellings(String name) {
    String lower = name.replace(".", "").toLowerCase(Locale.ROOT);
    String upper = lower.toUpperCase(Locale.ROOT);
    for (String word : List.of(lower, upper, upper.charAt(0) + lower.substring(1))) {
      long hash = Hashes.ofWord(word);
      table[slot(hash)] = hash;
      sieve[(int) (hash >>> 20) & 63] |= 1L << (hash >>> 26);
    }
  }

  private int slot(long hash) {
    int slot = (int) (hash ^ (hash >>> 32)) & (table.length - 1);
    while (table[slot] != 0 && table[slot] != hash) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }
}
