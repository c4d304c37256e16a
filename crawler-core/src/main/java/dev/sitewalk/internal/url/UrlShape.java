package dev.sitewalk.internal.url;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/** What URLs of one kind have in common. */
public final class UrlShape {
  private static final Pattern PAGINATED =
      Pattern.compile("(?i)[/?&](?:page[a-z_]{0,8}|pg|p(?==)|offset|start|skip|from)[=/-]?\\d");

  private UrlShape() {}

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
  public static String family(PageUrl url) {
    String shape = numberless(url);
    String path = url.query() == null ? shape : shape.substring(0, shape.indexOf('?'));
    return url.query() != null ? path + "?" + String.join("&", names(url)) : folderOf(path) + "*";
  }

  /** Returns whether an address has a page number, under one of the usual names. */
  public static boolean isPaginated(PageUrl url) {
    String text = url.pathAndQuery();
    // The pattern begins at a separator, and trying it only there is several times faster.
    Matcher found = hasDigit(text) ? PAGINATED.matcher(text) : null;
    for (int at = 0; found != null && at < text.length() - 1; at++) {
      if ("/?&".indexOf(text.charAt(at)) >= 0
          && "posfPOSF".indexOf(text.charAt(at + 1)) >= 0
          && found.region(at, text.length()).lookingAt()) {
        return true;
      }
    }
    return false;
  }

  public static boolean hasDigit(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) >= '0' && text.charAt(at) <= '9') {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a {@code name=value} pair is such a page number. */
  public static boolean isPageNumber(String pair) {
    return PAGINATED.matcher("?" + pair).lookingAt();
  }

  /** Returns the query's names, in alphabetical order. */
  public static List<String> names(PageUrl url) {
    return url.parameters().stream().map(ParameterFilter::nameOf).distinct().sorted().toList();
  }

  /** Returns the path's segments, without an empty last one. */
  public static List<String> segments(PageUrl url) {
    return url.path().length() == 1
        ? List.of()
        : List.of(Strings.CS.removeEnd(url.path().substring(1), "/").split("/", -1));
  }

  /** Returns the folder that holds a page, which for a folder's own page is the one above. */
  public static String folder(PageUrl url) {
    return folderOf(url.path());
  }

  private static String folderOf(String path) {
    return path.substring(0, path.lastIndexOf('/', Math.max(0, path.length() - 2)) + 1);
  }
}
