package dev.sitewalk.internal.page;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * One link of a {@code Link} header, by RFC 8288, or a {@code link} element.
 *
 * @param qualifier its attribute that makes Google ignore it as a canonical; null if it has none
 */
record LinkHeader(
    String href, Set<String> rel, @Nullable String hreflang, @Nullable String qualifier) {
  private static final List<String> QUALIFIERS = List.of("hreflang", "lang", "media", "type");
  private static final Pattern TARGET = Pattern.compile("<([^<>]*+)>");
  private static final Pattern PARAMETER =
      Pattern.compile(
          "\\s*+;\\s*+([\\w*-]++)(?:\\s*+=\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^;,\\s]*+)))?");

  static List<LinkHeader> parse(List<String> values) {
    List<LinkHeader> links = new ArrayList<>();
    for (String value : values) {
      Matcher target = TARGET.matcher(value);
      Matcher parameter = PARAMETER.matcher(value);
      for (int at = 0; target.find(at); ) {
        Map<String, String> parameters = new HashMap<>();
        for (at = target.end();
            parameter.region(at, value.length()).lookingAt();
            at = parameter.end()) {
          parameters.putIfAbsent(
              parameter.group(1).toLowerCase(Locale.ROOT),
              requireNonNullElse(parameter.group(2), requireNonNullElse(parameter.group(3), "")));
        }
        // With an anchor, the link speaks of some other resource.
        if (!parameters.containsKey("anchor")) {
          links.add(of(target.group(1), parameters::get));
        }
      }
    }
    return links;
  }

  static LinkHeader of(Element link) {
    return of(link.attr("href"), name -> link.hasAttr(name) ? link.attr(name) : null);
  }

  /** {@code attributes} gives null for one that the link lacks. */
  private static LinkHeader of(String href, Function<String, @Nullable String> attributes) {
    Set<String> rel = tokens(requireNonNullElse(attributes.apply("rel"), ""));
    String qualifier =
        !rel.contains("canonical")
            ? null
            : QUALIFIERS.stream()
                .filter(name -> attributes.apply(name) != null)
                .findFirst()
                .orElse(null);
    return new LinkHeader(href, rel, attributes.apply("hreflang"), qualifier);
  }

  /** Splits a {@code rel} value, of a header or an element, into lower-case words. */
  static Set<String> tokens(String rel) {
    Set<String> tokens = new HashSet<>();
    for (var words = new StringTokenizer(rel.toLowerCase(Locale.ROOT), " \t\r\n\f,'");
        words.hasMoreTokens(); ) {
      tokens.add(words.nextToken());
    }
    return tokens;
  }

  boolean isCanonical() {
    return qualifier == null && rel.contains("canonical");
  }

  boolean isAlternate() {
    return hreflang != null && rel.contains("alternate");
  }

  /** Returns whether it leads to another page of a series, or to a translation. */
  boolean leadsToPage() {
    return rel.contains("next")
        || rel.contains("prev")
        || rel.contains("previous")
        || isAlternate();
  }
}
