package dev.sitewalk.internal.url;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What URLs of one kind have in common. */
public final class UrlShape {
  private static final Pattern PAGINATED =
      Pattern.compile("(?i)[/?&](?:page[a-z_]{0,8}|pg|p(?==)|offset|start|skip|from)[=/-]?\\d");

  private static final Pattern DAY =
      Pattern.compile(
          "(?<!\\d)(?:((?:19|20)\\d\\d)(?=[-/_.]\\d\\d?[-/_.]|\\d{4})[-/_.]?(\\d\\d?)[-/_.]?(\\d\\d?)|(\\d\\d?)[-/_.](\\d\\d?)[-/_.]((?:19|20)\\d\\d))(?!\\d)");

  private UrlShape() {}

  /**
   * Returns the day that an address names in figures, with the year first or last. Where either of
   * the others may be the month, it is the middle one.
   */
  public static @Nullable LocalDate day(PageUrl url) {
    Matcher found = DAY.matcher(url.pathAndQuery());
    if (!found.find()) {
      return null;
    }
    boolean yearFirst = found.group(1) != null;
    int month = Integer.parseInt(found.group(yearFirst ? 2 : 5));
    int day = Integer.parseInt(found.group(yearFirst ? 3 : 4));
    int year = Integer.parseInt(found.group(yearFirst ? 1 : 6));
    try {
      return month > 12 ? LocalDate.of(year, day, month) : LocalDate.of(year, month, day);
    } catch (DateTimeException e) {
      return null;
    }
  }

  /**
   * Returns the path and query with each number blanked. The pages of a series or a calendar share
   * it.
   */
  public static String numberless(PageUrl url) {
    String text = url.pathAndQuery();
    StringBuilder shape = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '%' && i + 2 < text.length()) {
        shape.append(text, i, i + 3);
        i += 2;
      } else if (c < '0' || c > '9') {
        shape.append(c);
      } else if (shape.charAt(shape.length() - 1) != '#') {
        shape.append('#');
      }
    }
    return shape.toString();
  }

  /**
   * Returns the path with its numbers blanked and the query's names, or with no query, the folder
   * that it lies in.
   */
  public static String kind(PageUrl url) {
    String shape = numberless(url);
    String path = url.query() == null ? shape : shape.substring(0, shape.indexOf('?'));
    return url.query() != null ? path + "?" + String.join("&", names(url)) : folderOf(path) + "*";
  }

  /** Returns whether an address has a page number, under one of the usual names. */
  public static boolean isPaginated(PageUrl url) {
    return PAGINATED.matcher(url.pathAndQuery()).find();
  }

  /** Returns the query's names, in alphabetical order. */
  public static List<String> names(PageUrl url) {
    return url.parameters().stream().map(ParameterFilter::nameOf).distinct().sorted().toList();
  }

  /** Returns the path's segments, without an empty last one. */
  public static List<String> segments(PageUrl url) {
    return url.path().length() == 1
        ? List.of()
        : List.of(url.path().substring(1).replaceFirst("/$", "").split("/", -1));
  }

  /** Returns the folder that holds a page, which for a folder's own page is the one above. */
  public static String folder(PageUrl url) {
    return folderOf(url.path());
  }

  private static String folderOf(String path) {
    return path.substring(0, path.lastIndexOf('/', Math.max(0, path.length() - 2)) + 1);
  }

  public static String commonPrefix(String one, String other) {
    int length = Arrays.mismatch(one.toCharArray(), other.toCharArray());
    return length < 0 ? one : one.substring(0, length);
  }
}
