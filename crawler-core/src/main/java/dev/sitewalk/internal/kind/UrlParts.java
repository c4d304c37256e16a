package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.UrlShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A URL cut into its path's segments and its query's parameters, and how two such URLs relate. */
final class UrlParts {

  private static final int LONGEST_TOKEN = 256;

  private final PageUrl url;
  private final String path;
  private final List<String> segments;
  private final List<String> parameters;
  private final List<Token> tokens = new ArrayList<>();
  private @Nullable String numberless;

  /**
   * A segment of the path, as patterns see it.
   *
   * @param shape the segment with {@code *} for its numbers
   * @param key a hash of the shape
   * @param worded whether it has a letter
   */
  record Token(String shape, int key, boolean worded) {}

  private UrlParts(PageUrl url) {
    String query = url.query();
    this.url = url;
    this.path = url.path();
    this.segments = Arrays.asList(path.substring(1).split("/", -1));
    this.parameters =
        query == null ? List.of() : Arrays.asList(query.replace(';', '&').split("&", 0));
  }

  static UrlParts of(PageUrl url) {
    return new UrlParts(url);
  }

  PageUrl url() {
    return url;
  }

  /** It has an empty last one for a path that ends with a slash. */
  List<String> segments() {
    return segments;
  }

  List<String> parameters() {
    return parameters;
  }

  /** Returns a token for each segment. */
  List<Token> tokens() {
    for (int at = tokens.size(); at < segments.size(); at++) {
      String shape = UrlShape.withoutIds(StringUtils.left(segments.get(at), LONGEST_TOKEN));
      tokens.add(new Token(shape, (int) Hashes.of(shape), hasLetter(shape)));
    }
    return tokens;
  }

  /** Returns false if the two cannot have one pattern. */
  boolean isAsDeepAs(UrlParts other) {
    return Math.min(segments.size(), UrlPatterns.MAX_PARTS)
        == Math.min(other.segments.size(), UrlPatterns.MAX_PARTS);
  }

  boolean hasPathOf(UrlParts other) {
    return path.equals(other.path);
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
    return (int) Hashes.of(path);
  }

  /** Returns whether it has a query, and has another's path or carries one of its parameters on. */
  boolean variesQueryOf(UrlParts other) {
    return !parameters.isEmpty()
        && (hasPathOf(other) || !Collections.disjoint(parameters, other.parameters));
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
    List<String> above = other.namedSegments();
    return (parameters.size() > other.parameters.size() && hasPathOf(other))
        || (!above.isEmpty()
            && namedSegments().size() > above.size()
            && namedSegments().containsAll(above));
  }

  /** Returns whether it differs from another in numbers alone, as the next month or page does. */
  boolean isStepFrom(UrlParts other) {
    return segments.size() == other.segments.size() && numberless().equals(other.numberless());
  }

  private List<String> namedSegments() {
    return path.endsWith("/") ? segments.subList(0, segments.size() - 1) : segments;
  }

  private String numberless() {
    numberless = numberless != null ? numberless : UrlShape.withoutNumbers(url.pathAndQuery());
    return numberless;
  }

  /** Returns whether two addresses hold one number or id, or the start of it. */
  boolean sharesIdWith(UrlParts other) {
    return !Collections.disjoint(ids(), other.ids());
  }

  /** Returns the segments and values that hold a number or an id. */
  List<String> ids() {
    return Stream.concat(segments.stream(), parameters.stream().map(ParameterFilter::valueOf))
        .filter(UrlShape::hasDigit)
        .map(part -> StringUtils.left(part, LONGEST_TOKEN))
        .filter(part -> !UrlShape.withoutIds(part).equals(part))
        .map(
            part ->
                UrlShape.withoutIds(part).equals("*") && part.length() > UrlShape.LENGTH_OF_AN_ID
                    ? part.substring(0, UrlShape.LENGTH_OF_AN_ID)
                    : part)
        .toList();
  }

  /** Returns whether the address is that of an HTML file. */
  boolean isFile() {
    return parameters.isEmpty() && (path.endsWith(".html") || path.endsWith(".htm"));
  }

  private static boolean hasLetter(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (Character.isLetter(text.charAt(at))) {
        return true;
      }
    }
    return false;
  }
}
