package dev.sitewalk.internal.page;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Finds the real image behind an {@code img}, past the placeholders of lazy loading. */
final class Images {
  private static final List<String> LAZY_SOURCES =
      List.of("data-src", "data-lazy-src", "data-original", "data-lazy", "data-echo");
  private static final List<String> SOURCE_SETS =
      List.of("data-srcset", "data-lazy-srcset", "srcset");
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?i)^(data|blob|about):|(^|/)((blank|spacer|pixel|transparent|clear|1x1|loading|loader|spinner|lazy|lazyload)\\.(gif|png|svg)|([\\w-]{0,40}[-_])?placeholder([-_][\\w-]{0,40})?\\.\\w{3,4})($|\\?)");
  private static final Pattern CANDIDATE =
      Pattern.compile(
          "(?<!\\S)(\\S++)(?<=,)|([^\\s,]\\S*+)(?:\\s++(\\d{1,6}(?:\\.\\d{1,6})?)[wx])?[^,]*+,?");
  private static final Pattern TINY = Pattern.compile("\\s*[012](px)?\\s*");

  private static final Pattern TINY_STYLE =
      Pattern.compile("(?i)(?<![\\w-])(width|height)\\s*:\\s*[012](px)?\\s*(;|!|$)");

  /** A stated size of up to 64 pixels. */
  private static final Pattern ICON_SIZE = Pattern.compile("\\s*([1-5]?\\d|6[0-4])(px)?\\s*");

  private static final Pattern ICON_CLASS =
      Pattern.compile("(?i)(?<![a-z])(avatar|gravatar|emoji|smiley|smilies)(?![a-z])");

  private static final Pattern BACKGROUND =
      Pattern.compile("(?i)background(?:-image)?\\s*+:[^;(]{0,100}?url\\(\\s*+['\"]?([^'\")]++)");

  private Images() {}

  /** Returns the image that an element's own style puts behind it, if any. */
  static @Nullable String background(Element element) {
    String style = element.attributes().get("style");
    if (style.indexOf('(') < 0) {
      return null;
    }
    Matcher found = BACKGROUND.matcher(style);
    return found.find() && isReal(found.group(1)) ? found.group(1).strip() : null;
  }

  /** Returns whether an image is an avatar, an emoji or the like, which no one searches for. */
  static boolean isIcon(Element image) {
    List<String> sizes =
        Stream.of(image.attr("width"), image.attr("height"))
            .filter(size -> !size.isEmpty())
            .toList();
    boolean lazy =
        LAZY_SOURCES.stream().anyMatch(image::hasAttr)
            && sizes.stream().allMatch(size -> TINY.matcher(size).matches());
    return (!sizes.isEmpty()
            && !lazy
            && sizes.stream().allMatch(size -> ICON_SIZE.matcher(size).matches()))
        || ICON_CLASS.matcher(image.className()).find()
        || image.attr("src").contains("gravatar.com/avatar");
  }

  /** Returns the image's address as written, or null for a placeholder or tracking pixel. */
  static @Nullable String source(Element image) {
    for (String attribute : LAZY_SOURCES) {
      if (!image.attr(attribute).isBlank() && !image.attr(attribute).startsWith("data:")) {
        return image.attr(attribute).strip();
      }
    }
    if (TINY.matcher(image.attr("width")).matches()
        || TINY.matcher(image.attr("height")).matches()
        || TINY_STYLE.matcher(image.attr("style")).find()) {
      return null;
    }
    if (isReal(image.attr("src"))) {
      return image.attr("src").strip();
    }
    String largest = largestOf(image);
    Element parent = image.parent();
    if (largest == null && parent != null && parent.nameIs("picture")) {
      return parent.children().stream()
          .map(Images::largestOf)
          .filter(Objects::nonNull)
          .findFirst()
          .orElse(null);
    }
    return largest;
  }

  private static @Nullable String largestOf(Element element) {
    String largest = null;
    double largestSize = 0;
    for (String attribute : SOURCE_SETS) {
      for (Matcher candidate = CANDIDATE.matcher(element.attr(attribute)); candidate.find(); ) {
        String url =
            candidate.group(2) != null
                ? candidate.group(2)
                : candidate.group(1).substring(0, candidate.group(1).length() - 1);
        double size = candidate.group(3) == null ? 1 : Double.parseDouble(candidate.group(3));
        if (size > largestSize && isReal(url)) {
          largest = url;
          largestSize = size;
        }
      }
    }
    return largest;
  }

  private static boolean isReal(String url) {
    return !url.isBlank() && !url.equals("#") && !PLACEHOLDER.matcher(url.strip()).find();
  }
}
