package dev.sitewalk.internal.url;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parameters that wikis, blogs and shops use for a page's views and actions. Another site may use
 * one for its pages, so a name alone decides nothing.
 */
public final class KnownViews {
  private static final Pattern ANY = Pattern.compile(".*");
  private static final Map<String, Pattern> VALUES =
      Map.ofEntries(
          Map.entry(
              "action",
              Pattern.compile(
                  "edit|editredlink|formedit|history|raw|purge|watch|unwatch|delete|protect|unprotect|rollback|markpatrolled|lostpassword")),
          Map.entry("veaction", Pattern.compile("edit|editsource")),
          Map.entry("oldid", Pattern.compile("\\d+")),
          Map.entry("diff", Pattern.compile("\\d+|prev|next|cur")),
          Map.entry("redirect", Pattern.compile("no")),
          Map.entry("printable", Pattern.compile("yes")),
          Map.entry("mobileaction", Pattern.compile("toggle_view_\\w+")),
          Map.entry("do", Pattern.compile("edit|revisions|diff|backlink|resendpwd|export_\\w+")),
          Map.entry(
              "share",
              Pattern.compile(
                  "facebook|twitter|x|linkedin|pinterest|reddit|tumblr|pocket|telegram|email")),
          Map.entry("replytocom", ANY),
          Map.entry("add-to-cart", ANY),
          Map.entry("add_to_wishlist", ANY),
          Map.entry("add_to_compare", ANY));

  /** These mean a tool only beside MediaWiki's {@code title}. */
  private static final Pattern WIKI_TOOL = Pattern.compile("action=(info|credits)|returnto=.*");

  private KnownViews() {}

  /**
   * Returns the parameter that makes a URL a tool of the page that links to it, or null. The URL
   * must name that page, by its whole address or in a parameter as {@code ?title=Tea} does.
   */
  public static @Nullable String toolOf(PageUrl page, PageUrl url) {
    String tool = parameterOf(url);
    if (tool == null) {
      return null;
    }
    List<String> others = url.parameters().stream().filter(pair -> !isKnown(url, pair)).toList();
    if (url.path().equals(page.path()) && page.parameters().containsAll(others)) {
      return tool;
    }
    List<String> segments = UrlShape.segments(page);
    Set<String> names =
        Stream.concat(
                segments.stream().skip(Math.max(0, segments.size() - 1)),
                page.parameters().stream().map(ParameterFilter::valueOf))
            .map(KnownViews::nameIn)
            .collect(Collectors.toSet());
    return url.parameters().stream()
            .map(pair -> nameIn(ParameterFilter.valueOf(pair)))
            .anyMatch(name -> name.chars().anyMatch(Character::isLetter) && names.contains(name))
        ? tool
        : null;
  }

  /** Returns the first such {@code name=value} of a URL, or null. */
  public static @Nullable String parameterOf(PageUrl url) {
    for (String pair : url.parameters()) {
      if (isKnown(url, pair)) {
        return pair;
      }
    }
    return null;
  }

  private static boolean isKnown(PageUrl url, String pair) {
    Pattern values = VALUES.get(ParameterFilter.nameOf(pair));
    return (values != null && values.matcher(ParameterFilter.valueOf(pair)).matches())
        || (url.pathAndQuery().contains("/index.php?title=") && WIKI_TOOL.matcher(pair).matches());
  }

  /** Returns a page's name without its folder or namespace, however its spaces are written. */
  private static String nameIn(String value) {
    String name =
        Escapes.decode(value).toLowerCase(Locale.ROOT).replace('+', '_').replace(' ', '_');
    return name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf(':')) + 1);
  }
}
