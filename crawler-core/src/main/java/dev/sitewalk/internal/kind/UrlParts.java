package dev.sitewalk.internal.kind;

import static dev.sitewalk.internal.url.UrlShape.ID_LENGTH;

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

/**
 * A URL cut into its path's segments and its query's parameters, and how two such URLs relate.
 *
 * @param segments with an empty last one for a path that ends with a slash
 * @param tokens one for each segment
 */
record UrlParts(
    PageUrl url, String path, List<String> segments, List<Token> tokens, List<String> parameters) {
  private static final int LONGEST_TOKEN = 256;

  /** A segment with {@code *} for its numbers, a hash of that, and whether it has a letter. */
  record Token(String shape, int key, boolean worded) {}

  static UrlParts of(PageUrl url) {
    String path = url.path();
    List<String> segments =
        path.length() == 1
            ? List.of("")
            : Arrays.asList(StringUtils.splitPreserveAllTokens(path.substring(1), '/'));
    List<Token> tokens = new ArrayList<>(segments.size());
    for (String segment : segments) {
      String shape = UrlShape.withoutIds(StringUtils.left(segment, LONGEST_TOKEN));
      tokens.add(new Token(shape, (int) Hashes.of(shape), hasLetter(shape)));
    }
    return new UrlParts(url, path, segments, tokens, url.parametersAtAnySeparator());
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

  /** Returns a parameter that another URL lacks, best one with a new name, or nothing. */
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
    return tokens.equals(other.tokens)
        && UrlShape.withoutNumbers(url.pathAndQuery())
            .equals(UrlShape.withoutNumbers(other.url.pathAndQuery()));
  }

  List<String> namedSegments() {
    return path.endsWith("/") ? segments.subList(0, segments.size() - 1) : segments;
  }

  /** Returns whether two addresses hold one number or id, or the start of it. */
  boolean sharesIdWith(UrlParts other) {
    return !Collections.disjoint(ids(), other.ids());
  }

  /**
   * Returns whether two addresses hold one id each, and the same. A folder is not about a page in
   * it: /2024/ is not about /2024/tea.
   */
  boolean isAbout(UrlParts other) {
    List<String> ids = ids();
    return ids.size() == 1 && ids.equals(other.ids()) && !other.narrows(this);
  }

  /** Returns the segments and values that hold a number or an id. */
  List<String> ids() {
    return Stream.concat(segments.stream(), parameters.stream().map(ParameterFilter::valueOf))
        .map(part -> StringUtils.left(part, LONGEST_TOKEN))
        .filter(part -> !UrlShape.withoutIds(part).equals(part))
        .map(
            part ->
                UrlShape.withoutIds(part).equals("*") ? StringUtils.left(part, ID_LENGTH) : part)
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
