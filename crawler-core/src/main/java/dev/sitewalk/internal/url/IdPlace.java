package dev.sitewalk.internal.url;

import static dev.sitewalk.internal.url.ParameterFilter.nameOf;

import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.CharUtils;
import org.jspecify.annotations.Nullable;

/**
 * A place in a URL where a session id may stand.
 *
 * @param name of a parameter; empty for a segment of the path
 * @param inQuery whether that parameter is in the query, rather than behind a semicolon in the path
 * @param segment a segment's place: from 0, or -1 for the last
 */
public record IdPlace(String name, boolean inQuery, int segment) {
  private static final Pattern PATH_PARAMETER = Pattern.compile(";([^;/=]+)=([^;/]+)");
  private static final Pattern UUID = Pattern.compile("-(?<=[\\da-fA-F]{8}-)[\\da-fA-F-]{27}");
  private static final int UUID_LENGTH = 36;
  private static final int SHORTEST_SEGMENT = 12;
  private static final int LONGEST_SEGMENT = 256;

  /** Returns what a URL has in each parameter, and in each segment that looks like an id. */
  public static Map<IdPlace, String> in(PageUrl url) {
    if (url.isOnlyWords()) {
      return Map.of();
    }
    Map<IdPlace, String> values = new LinkedHashMap<>();
    for (String pair : url.parameters()) {
      values.putIfAbsent(new IdPlace(nameOf(pair), true, 0), ParameterFilter.valueOf(pair));
    }
    String path = url.path();
    if (path.indexOf(';') >= 0) {
      for (Matcher found = PATH_PARAMETER.matcher(path); found.find(); ) {
        values.putIfAbsent(new IdPlace(found.group(1), false, 0), found.group(2));
      }
    }
    for (int start = 1, end = 0, segment = 0; start < path.length(); start = end + 1, segment++) {
      end = path.indexOf('/', start) < 0 ? path.length() : path.indexOf('/', start);
      boolean fits = end - start >= SHORTEST_SEGMENT && end - start <= LONGEST_SEGMENT;
      String text = fits ? path.substring(start, end) : "";
      if (UrlShape.hasDigit(text) && text.indexOf(';') < 0 && holdsId(text)) {
        values.put(new IdPlace("", false, end >= path.length() - 1 ? -1 : segment), text);
      }
    }
    return values;
  }

  /** Returns whether a segment of a URL's path looks like an id. */
  public static boolean anyInPath(PageUrl url) {
    return holdsId(url.path().replaceAll("%[\\da-fA-F]{2}", "_"));
  }

  /** An id is a UUID, or a dozen letters and digits in a row with both among them. */
  private static boolean holdsId(String text) {
    int letters = 0;
    int digits = 0;
    for (int at = 0; at < text.length(); at++) {
      boolean digit = CharUtils.isAsciiNumeric(text.charAt(at));
      boolean inRun = digit || CharUtils.isAsciiAlpha(text.charAt(at));
      letters = inRun ? letters + (digit ? 0 : 1) : 0;
      digits = inRun ? digits + (digit ? 1 : 0) : 0;
      if (letters > 0 && digits > 0 && letters + digits >= SHORTEST_SEGMENT) {
        return true;
      }
    }
    return text.length() >= UUID_LENGTH && UUID.matcher(text).find();
  }

  /** Returns whether a value is long and odd enough to be an id. */
  public static boolean looksLikeId(String value) {
    return value.length() >= 6
        && !value.contains("%2F")
        && value.indexOf('/') < 0
        && (UrlShape.hasDigit(value)
            || (value.length() >= SHORTEST_SEGMENT
                && value.chars().filter(Character::isUpperCase).count() >= 4));
  }

  /** Returns what a URL has in this place, or null. */
  public @Nullable String valueIn(PageUrl url) {
    return in(url).get(this);
  }

  public PageUrl removeFrom(PageUrl url) {
    String value = valueIn(url);
    if (value == null) {
      return url;
    }
    List<String> pairs = new ArrayList<>(url.parameters());
    pairs.removeIf(pair -> inQuery && nameOf(pair).equals(name));
    String inPath = name.isEmpty() ? "/" + value : ";" + name + "=" + value;
    String path = inQuery ? url.path() : url.path().replace(inPath, "");
    String query = pairs.isEmpty() ? "" : "?" + String.join("&", pairs);
    return PageUrl.ofNormalised(url.origin() + (path.isEmpty() ? "/" : path) + query);
  }

  public PageUrl addTo(PageUrl url, String value) {
    String query = url.query() == null ? "" : "?" + url.query();
    if (inQuery) {
      return PageUrl.ofNormalised(url + (query.isEmpty() ? "?" : "&") + name + "=" + value);
    }
    if (!name.isEmpty()) {
      return PageUrl.ofNormalised(url.origin() + url.path() + ";" + name + "=" + value + query);
    }
    List<String> segments = new ArrayList<>(UrlShape.segments(url));
    segments.add(segment < 0 ? segments.size() : Math.min(segment, segments.size()), value);
    String path = "/" + String.join("/", segments) + (url.path().endsWith("/") ? "/" : "");
    return PageUrl.ofNormalised(url.origin() + path + query);
  }

  /** Returns what to call it in a sentence. */
  @Override
  public String toString() {
    return !name.isEmpty()
        ? "`" + Words.cut(name, 60) + "`"
        : segment < 0 ? "The path's last segment" : "Segment " + (segment + 1) + " of the path";
  }

  /** Returns whether nearly all of a page's links carry a value, so that it chooses no page. */
  public static boolean isCarried(int with, int links) {
    return with >= 3 && 5 * with >= 4 * links;
  }
}
