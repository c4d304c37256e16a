package dev.sitewalk.internal.kind;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.UrlShape;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Gives each URL a pattern such as {@code /wiki/*?action=history}. A segment or a value that many
 * of the URLs met so far share is the site's structure, and stays. The rest are names and ids, and
 * become {@code *}.
 */
final class UrlPatterns {
  /** A part that so many URLs share is structure. */
  private static final int SHARED = 12;

  /** A parameter with more values than this names things, even if many URLs share each value. */
  private static final int FEW_VALUES = 40;

  private static final int LONGEST_SHOWN = 60;
  static final int MAX_PARTS = 12;
  private static final Set<String> SCRIPTS =
      Set.of("php", "cgi", "pl", "asp", "aspx", "jsp", "cfm", "do");

  private final RecentHashes counts = new RecentHashes();
  private final RecentHashes firstDepths = new RecentHashes();

  /** Counts the parts of a URL that is met for the first time. */
  void count(UrlParts url) {
    for (int depth = 0; depth < Math.min(url.segments().size(), MAX_PARTS); depth++) {
      int key = url.tokens().get(depth).key();
      increment(key);
      firstDepths.first(key, depth + 1);
    }
    for (String pair : limited(url.parameters())) {
      String shape = UrlShape.withoutIds(pair);
      if (increment((int) Hashes.of("?" + shape)) == 1) {
        increment((int) Hashes.of("=" + ParameterFilter.nameOf(shape)));
      }
    }
  }

  String of(UrlParts url) {
    StringBuilder pattern = new StringBuilder();
    for (UrlParts.Token segment : limited(url.tokens())) {
      pattern.append('/').append(ofSegment(segment));
    }
    String query = url.url().query();
    if (query != null && !url.parameters().isEmpty()) {
      String separator = query.contains(";") && !query.contains("&") ? ";" : "&";
      Stream<String> pairs = limited(url.parameters()).stream().map(this::ofParameter).distinct();
      pattern.append(pairs.collect(joining(separator, "?", "")));
    }
    return pattern.toString();
  }

  /** Returns a pattern that says only how deep a URL lies, and whether it has a query. */
  static String roughlyOf(UrlParts url) {
    return "/*".repeat(limited(url.segments()).size()) + (url.parameters().isEmpty() ? "" : "?*");
  }

  String ofParameter(String pair) {
    String shape = UrlShape.withoutIds(pair);
    String name = ParameterFilter.nameOf(shape);
    boolean shared = countOf("?" + shape) >= SHARED && shape.length() <= LONGEST_SHOWN;
    if (name.equals(shape)) {
      return shared ? shape : "*";
    }
    boolean fixed = ParameterFilter.valueOf(shape).indexOf('*') < 0;
    return shared && fixed && countOf("=" + name) <= FEW_VALUES ? shape : name + "=*";
  }

  /**
   * Returns whether a path only puts known segments together in a new way. A filter's value stands
   * at one depth in one path and at another in the next, while a category's name keeps its level.
   */
  boolean isCombination(UrlParts url) {
    boolean moved = false;
    for (int depth = 0; depth < url.segments().size(); depth++) {
      UrlParts.Token segment = url.tokens().get(depth);
      if (segment.worded()) {
        if (counts.get(segment.key()) < 2) {
          return false;
        }
        moved |= firstDepths.get(segment.key()) != depth + 1;
      }
    }
    return moved;
  }

  /** Returns whether a part is shared by several URLs, though not yet by enough. */
  boolean isUnsettled(UrlParts url) {
    for (UrlParts.Token segment : limited(url.tokens())) {
      if (segment.worded() && isUnsettled(counts.get(segment.key()))) {
        return true;
      }
    }
    return !url.parameters().isEmpty()
        && limited(url.parameters()).stream()
            .map(UrlShape::withoutIds)
            .anyMatch(shape -> shape.indexOf('*') < 0 && isUnsettled(countOf("?" + shape)));
  }

  private static boolean isUnsettled(int count) {
    return count >= SHARED / 4 && count < SHARED;
  }

  static boolean isScript(String segment) {
    int dot = segment.lastIndexOf('.');
    return dot > 0 && SCRIPTS.contains(segment.substring(dot + 1).toLowerCase(Locale.ROOT));
  }

  String ofSegment(UrlParts.Token segment) {
    String shape = segment.shape();
    boolean shared = segment.worded() && counts.get(segment.key()) >= SHARED;
    if (shared || shape.isEmpty() || isScript(shape)) {
      return shape;
    }
    // It keeps its extensions, as in *.tar.gz.
    int last = startOfExtension(shape, shape.length(), 4);
    return "*" + shape.substring(last == shape.length() ? last : startOfExtension(shape, last, 5));
  }

  /** Returns {@code end} unless a dot and from two to {@code most} letters end there. */
  private static int startOfExtension(String name, int end, int most) {
    int dot = name.lastIndexOf('.', end - 1);
    boolean fits = dot >= 0 && end - dot > 2 && end - dot <= most + 1;
    return fits && StringUtils.isAlpha(name.substring(dot + 1, end)) ? dot : end;
  }

  private static <T> List<T> limited(List<T> parts) {
    return parts.size() <= MAX_PARTS ? parts : parts.subList(0, MAX_PARTS);
  }

  private int countOf(String part) {
    return counts.get((int) Hashes.of(part));
  }

  private int increment(int key) {
    int count = counts.get(key) + 1;
    counts.put(key, count);
    return count;
  }
}
