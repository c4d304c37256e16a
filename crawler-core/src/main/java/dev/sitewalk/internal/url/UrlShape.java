package dev.sitewalk.internal.url;

import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.Strings;

/** Numbers, page numbers and segments in a URL. */
public final class UrlShape {
  /** So many hexadecimal digits in a row are an id. */
  public static final int ID_LENGTH = 8;

  private static final Pattern PAGINATED =
      Pattern.compile("(?i)[/?&](?:page[a-z_]{0,8}|pg|p(?==)|offset|start|skip|from)[=/-]?\\d");

  private UrlShape() {}

  /** Returns a part of a URL with {@code *} for each number. The pages of a calendar share that. */
  public static String withoutNumbers(String part) {
    return blank(part, Integer.MAX_VALUE);
  }

  /** Returns a part of a URL with {@code *} for each number, and for each id like 5f2c9a01. */
  public static String withoutIds(String part) {
    return blank(part, ID_LENGTH);
  }

  private static String blank(String part, int lengthOfAnId) {
    if (!hasDigit(part)) {
      return part;
    }
    StringBuilder shape = new StringBuilder(part.length());
    for (int from = 0, to = 0; from < part.length(); from = to) {
      boolean digits = false;
      boolean hex = true;
      for (; to < part.length() && Character.isLetterOrDigit(part.charAt(to)); to++) {
        digits |= Character.isDigit(part.charAt(to));
        hex &= HexFormat.isHexDigit(part.charAt(to));
      }
      if (to == from) {
        to = Math.min(part.length(), from + (part.charAt(from) == '%' ? 3 : 1));
        shape.append(part, from, to);
      } else if (digits && hex && to - from >= lengthOfAnId) {
        shape.append('*');
      } else {
        for (int at = from; at < to; at++) {
          boolean digit = Character.isDigit(part.charAt(at));
          if (!digit || at == from || !Character.isDigit(part.charAt(at - 1))) {
            shape.append(digit ? '*' : part.charAt(at));
          }
        }
      }
    }
    return shape.toString();
  }

  /** Returns a rough pattern that needs no other URL: {@code /day/*?view} or {@code /blog/*}. */
  public static String family(PageUrl url) {
    String path = withoutNumbers(url.path());
    return url.query() == null
        ? path.substring(0, path.lastIndexOf('/', Math.max(0, path.length() - 2)) + 1) + "*"
        : url.parameters().stream()
            .map(ParameterFilter::nameOf)
            .distinct()
            .sorted()
            .collect(Collectors.joining("&", path + "?", ""));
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

  /** Returns the path's segments, without an empty last one. */
  public static List<String> segments(PageUrl url) {
    return url.path().length() == 1
        ? List.of()
        : List.of(Strings.CS.removeEnd(url.path().substring(1), "/").split("/", -1));
  }
}
