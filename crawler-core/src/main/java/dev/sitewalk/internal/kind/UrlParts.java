package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.UrlShape;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A URL cut into its path's segments and its query's parameters, and how two such URLs relate.
 *
 * @param segments has an empty last one for a path that ends with a slash
 */
record UrlParts(PageUrl url, List<String> segments, List<String> parameters) {
  private static final int LENGTH_OF_AN_ID = 8;

  static UrlParts of(PageUrl url) {
    String query = url.query();
    return new UrlParts(
        url,
        List.of(url.path().substring(1).split("/", -1)),
        query == null ? List.of() : List.of(query.replace(';', '&').split("&", 0)));
  }

  /** Returns a hash that the order of the parameters does not change. */
  int key() {
    return keyWithout("");
  }

  int keyWithout(String parameter) {
    long hash = pathKey();
    for (String each : parameters) {
      hash += each.equals(parameter) ? 0 : Hashes.of(each);
    }
    return (int) hash;
  }

  /** Returns the {@link #key} of the path with no query. */
  int pathKey() {
    return (int) Hashes.of(url.path());
  }

  /** Returns whether it has a query, and has another's path or carries one of its parameters on. */
  boolean variesQueryOf(UrlParts other) {
    return !parameters.isEmpty()
        && (url.path().equals(other.url.path())
            || !Collections.disjoint(parameters, other.parameters));
  }

  /**
   * Returns a parameter that another URL lacks, best one with a new name; empty if there is none.
   */
  String parameterBeyond(UrlParts other) {
    List<String> names = other.parameters.stream().map(ParameterFilter::nameOf).toList();
    return parameters.stream()
        .filter(pair -> !other.parameters.contains(pair))
        .min(Comparator.comparing(pair -> names.contains(ParameterFilter.nameOf(pair))))
        .orElse("");
  }

  /** Returns whether it has all that another has, and more. Nothing narrows the site's root. */
  boolean narrows(UrlParts other) {
    List<String> above = UrlShape.segments(other.url);
    List<String> own = UrlShape.segments(url);
    return (parameters.size() > other.parameters.size() && url.path().equals(other.url.path()))
        || (!above.isEmpty() && own.size() > above.size() && Set.copyOf(own).containsAll(above));
  }

  /** Returns whether it differs from another in numbers alone, as the next month or page does. */
  boolean isStepFrom(UrlParts other) {
    return UrlShape.numberless(url).equals(UrlShape.numberless(other.url));
  }

  /** Returns whether two addresses hold one number or id, or the start of it. */
  boolean sharesIdWith(UrlParts other) {
    return !Collections.disjoint(ids(), other.ids());
  }

  /** Returns the segments and values that hold a number or an id. */
  List<String> ids() {
    return Stream.concat(segments.stream(), parameters.stream().map(ParameterFilter::valueOf))
        .filter(part -> !withoutNumbers(part).equals(part))
        .map(
            part ->
                withoutNumbers(part).equals("*") && part.length() > LENGTH_OF_AN_ID
                    ? part.substring(0, LENGTH_OF_AN_ID)
                    : part)
        .toList();
  }

  /** Returns whether the address is that of an HTML file. */
  boolean isFile() {
    return parameters.isEmpty() && (url.path().endsWith(".html") || url.path().endsWith(".htm"));
  }

  /** Returns a segment or a value with {@code *} for each number, and for each id like 5f2c9a01. */
  static String withoutNumbers(String part) {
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
      } else if (digits && hex && to - from >= LENGTH_OF_AN_ID) {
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
}
