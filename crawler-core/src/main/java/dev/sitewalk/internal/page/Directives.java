package dev.sitewalk.internal.page;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.text.Words;
import java.time.Instant;
import java.util.Collection;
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
 * @param expires from when it must not be listed, by {@code unavailable_after}
 * @param noImages whether its images must not be listed
 * @param noNews whether it must not be listed as news
 */
public record Directives(
    @Nullable String noindex,
    boolean nofollow,
    @Nullable Instant expires,
    boolean noImages,
    boolean noNews) {
  public static final Directives NONE = new Directives(null, false, null, false, false);

  private static final Set<String> ADDRESSED =
      Set.of("robots", "*", "googlebot", "bingbot", "sitewalk");
  private static final String NEWS = "googlebot-news";
  private static final String IMAGES = "googlebot-image";

  /**
   * An expiry with its date; a directive with a value, which is neither a robot's name nor "none";
   * or a word, and the colon after it if it names a robot.
   */
  private static final Pattern ITEM =
      Pattern.compile(
          "unavailable_after\\s*+:\\s*+(?:[a-z]{3,9}+,?\\s++)?(?<date>\\d[^,;]{0,40}?)(?=\\s*+(?:[,;]|\\sno[a-z]|$))"
              + "|(?:max-[a-z-]{1,20}+|unavailable_after)\\s*+:\\s*+[^,;\\s]*+|(?<word>[\\w*.-]++)(?<colon>\\s*+:)?");

  static boolean isRobotsTag(String name) {
    return ADDRESSED.contains(name) || name.equals(NEWS) || name.equals(IMAGES);
  }

  static Directives ofMeta(String name, String content) {
    return read(
        name, content, "<meta name=\"" + name + "\" content=\"" + Words.cut(content, 100) + "\">");
  }

  public static Directives ofHeaders(List<String> values) {
    return values.isEmpty()
        ? NONE
        : ofAll(
            values.stream()
                .map(value -> read("*", value, "X-Robots-Tag: " + Words.cut(value, 100)))
                .toList());
  }

  public static Directives ofAll(Collection<Directives> each) {
    Directives all = NONE;
    for (Directives one : each) {
      all = all.and(one);
    }
    return all;
  }

  /** Returns what either forbids. */
  public Directives and(Directives other) {
    return other.noindex == null
            && !other.nofollow
            && other.expires == null
            && !other.noImages
            && !other.noNews
        ? this
        : new Directives(
            noindex != null ? noindex : other.noindex,
            nofollow || other.nofollow,
            expires == null || (other.expires != null && other.expires.isBefore(expires))
                ? other.expires
                : expires,
            noImages || other.noImages,
            noNews || other.noNews);
  }

  /** Returns these with an expiry that has passed as a {@code noindex}. */
  public Directives at(Instant now) {
    return noindex == null && expires != null && now.isAfter(expires)
        ? new Directives("unavailable_after: " + expires, nofollow, expires, noImages, noNews)
        : this;
  }

  private static Directives read(String firstRobot, String text, String quote) {
    String robot = firstRobot;
    Directives all = NONE;
    for (Matcher item = ITEM.matcher(text.toLowerCase(Locale.ROOT)); item.find(); ) {
      String word = requireNonNullElse(item.group("word"), "");
      boolean ours = ADDRESSED.contains(robot);
      boolean noindex = word.equals("noindex") || word.equals("none");
      if (item.group("colon") != null && !Character.isDigit(word.charAt(0))) {
        robot = word;
      } else {
        all =
            all.and(
                new Directives(
                    ours && noindex ? quote : null,
                    ours && (word.equals("nofollow") || word.equals("none")),
                    ours && item.group("date") != null
                        ? Dates.parseExpiry(item.group("date"))
                        : null,
                    (ours && word.equals("noimageindex"))
                        || (robot.equals(IMAGES) && (noindex || word.equals("noimageindex"))),
                    robot.equals(NEWS) && noindex));
      }
    }
    return all;
  }
}
