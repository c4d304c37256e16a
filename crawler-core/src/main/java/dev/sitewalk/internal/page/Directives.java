package dev.sitewalk.internal.page;

import dev.sitewalk.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What robots meta tags or {@code X-Robots-Tag} headers forbid.
 *
 * @param noindex the tag or header that forbids listing, quoted for the user; null if none does
 * @param nofollow whether the page's links must not be followed
 */
public record Directives(@Nullable String noindex, boolean nofollow) {
  public static final Directives NONE = new Directives(null, false);

  private static final Set<String> ADDRESSED =
      Set.of("robots", "*", "googlebot", "bingbot", "sitewalk");

  /** Directives with a value, which must be read neither as a robot's name nor as "none". */
  private static final Pattern VALUED =
      Pattern.compile("(?:max-[a-z-]{1,20}+|unavailable_after)\\s*+:\\s*+[^,;\\s]*+");

  /** A word, and the colon after it if it names a robot. */
  private static final Pattern WORD = Pattern.compile("([\\w*.-]++)(\\s*+:)?");

  static Directives ofMeta(String name, String content) {
    if (!ADDRESSED.contains(name)) {
      return NONE;
    }
    return read(
        content, "<meta name=\"" + name + "\" content=\"" + Words.cut(content, 100) + "\">");
  }

  public static Directives ofHeaders(List<String> values) {
    Directives all = NONE;
    for (String value : values) {
      all = all.and(read(value, "X-Robots-Tag: " + Words.cut(value, 100)));
    }
    return all;
  }

  /** Returns what either forbids. */
  public Directives and(Directives other) {
    return other.equals(NONE)
        ? this
        : new Directives(noindex != null ? noindex : other.noindex, nofollow || other.nofollow);
  }

  private static Directives read(String text, String quote) {
    boolean addressed = true;
    boolean noindex = false;
    boolean nofollow = false;
    Matcher words = WORD.matcher(VALUED.matcher(text.toLowerCase(Locale.ROOT)).replaceAll(" "));
    while (words.find()) {
      String word = words.group(1);
      if (words.group(2) != null && !Character.isDigit(word.charAt(0))) {
        addressed = ADDRESSED.contains(word);
      } else if (addressed) {
        noindex |= word.equals("noindex") || word.equals("none");
        nofollow |= word.equals("nofollow") || word.equals("none");
      }
    }
    return new Directives(noindex ? quote : null, nofollow);
  }
}
