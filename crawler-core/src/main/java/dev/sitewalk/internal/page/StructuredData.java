package dev.sitewalk.internal.page;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.sitemap.W3cDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A page's JSON-LD. */
final class StructuredData {
  /** Loaded only when a page has JSON-LD. Sites put raw line breaks and comments in it. */
  private static final class Json {
    static final ObjectMapper MAPPER =
        JsonMapper.builder()
            .enable(
                JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                JsonReadFeature.ALLOW_TRAILING_COMMA,
                JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    static @Nullable JsonNode parse(String text) {
      try {
        return MAPPER.readTree(text);
      } catch (JsonProcessingException e) {
        return null;
      }
    }
  }

  private static final int MAX_CHARACTERS = 1 << 20;
  private static final Set<String> NOT_THE_PAGE =
      Set.of("WebSite", "Organization", "Person", "Comment", "ImageObject");

  private static final Set<String> STAMPS = Set.of("dateModified", "datePublished", "dateCreated");

  private final List<JsonNode> scripts = new ArrayList<>();
  private long unreadable;
  private int characters;

  void add(String script) {
    characters += script.length();
    JsonNode json = characters > MAX_CHARACTERS ? null : Json.parse(script);
    if (json != null) {
      scripts.add(json);
    } else {
      unreadable += Hashes.of(script);
    }
  }

  /**
   * Returns a hash that ignores formatting, key order, the site's origin and the dates that a build
   * may stamp.
   */
  long hash(Site site) {
    long hash = unreadable;
    for (JsonNode script : scripts) {
      hash += hashOf(script, site);
    }
    return hash;
  }

  /**
   * Returns the latest {@code dateModified} of the page itself, not of its comments or the things
   * it lists.
   */
  @Nullable W3cDate dateModified() {
    return scripts.isEmpty()
        ? null
        : subjects().stream()
            .filter(node -> Collections.disjoint(types(node), NOT_THE_PAGE))
            .map(node -> Dates.parse(text(node.path("dateModified"))))
            .filter(Objects::nonNull)
            .max(Comparator.comparing(W3cDate::instant))
            .orElse(null);
  }

  /** Returns the top-level items, and those that they name as their graph or main entity. */
  List<JsonNode> subjects() {
    List<JsonNode> subjects = new ArrayList<>();
    scripts.forEach(script -> addSubjects(script, subjects));
    return subjects;
  }

  /** Returns the items of a type, however deep they lie. */
  List<JsonNode> ofType(String type) {
    return scripts.stream()
        .flatMap(StructuredData::descendants)
        .filter(node -> node.isObject() && types(node).contains(type))
        .toList();
  }

  private static Stream<JsonNode> descendants(JsonNode root) {
    List<JsonNode> nodes = new ArrayList<>(List.of(root));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.get(i).forEach(nodes::add);
    }
    return nodes.stream();
  }

  static List<String> types(JsonNode node) {
    JsonNode type = node.path("@type");
    return (type.isArray() ? type.valueStream() : Stream.of(type))
        .map(name -> name.asText().replaceFirst("^.*[/:]", ""))
        .toList();
  }

  /**
   * Returns a property's text, whether it is a string, a list, or an object with a value or URL.
   */
  static String text(JsonNode value) {
    if (value.isArray()) {
      return text(value.path(0));
    }
    return value.isObject()
        ? text(
            value.has("@value")
                ? value.path("@value")
                : value.has("url") ? value.path("url") : value.path("contentUrl"))
        : value.asText("").strip();
  }

  private static void addSubjects(JsonNode node, List<JsonNode> subjects) {
    if (node.isArray()) {
      node.forEach(item -> addSubjects(item, subjects));
    } else if (node.isObject()) {
      subjects.add(node);
      Stream.of("@graph", "mainEntity", "mainEntityOfPage")
          .forEach(key -> addSubjects(node.path(key), subjects));
    }
  }

  private static long hashOf(JsonNode node, Site site) {
    long hash = Hashes.of(site.withoutOrigin(node.asText()));
    if (node.isArray()) {
      for (JsonNode item : node) {
        hash = Hashes.mix(hash, hashOf(item, site));
      }
    }
    for (Map.Entry<String, JsonNode> property : node.properties()) {
      if (!STAMPS.contains(property.getKey())) {
        hash += Hashes.mix(Hashes.of(property.getKey()), hashOf(property.getValue(), site));
      }
    }
    return hash;
  }
}
