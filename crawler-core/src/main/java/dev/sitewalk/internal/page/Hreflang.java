package dev.sitewalk.internal.page;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values that hreflang may take. */
public final class Hreflang {
  private static final Pattern CODE =
      Pattern.compile("(?i)([a-z]{2,3})(?:-[a-z]{4})?(?:-([a-z]{2}))?");

  /** ISO 639-1, and the languages such as Filipino that have only a longer code. */
  private static final Set<String> LANGUAGES =
      Stream.concat(
              Stream.of(Locale.getISOLanguages()),
              Stream.of(Locale.getAvailableLocales()).map(Locale::getLanguage))
          .collect(Collectors.toSet());

  private static final Set<String> REGIONS = Set.of(Locale.getISOCountries());

  private Hreflang() {}

  /**
   * Checks for a language, then perhaps a script and a region, by the ISO lists. Google takes no
   * region by number, as in es-419.
   */
  public static boolean isValid(String code) {
    Matcher parts = CODE.matcher(code);
    return code.equalsIgnoreCase("x-default")
        || (parts.matches()
            && LANGUAGES.contains(parts.group(1).toLowerCase(Locale.ROOT))
            && (parts.group(2) == null
                || REGIONS.contains(parts.group(2).toUpperCase(Locale.ROOT))));
  }
}
