package dev.sitewalk.internal.url;

import java.util.List;
import java.util.Locale;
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
  private static final Pattern TOOL =
      Pattern.compile(
          "action=(edit|editredlink|formedit|history|raw|purge|watch|unwatch|delete|protect|unprotect"
              + "|rollback|markpatrolled|lostpassword)|veaction=(edit|editsource)|oldid=\\d+"
              + "|diff=(\\d+|prev|next|cur)|redirect=no|printable=yes|mobileaction=toggle_view_\\w+"
              + "|do=(edit|revisions|diff|backlink|resendpwd|export_\\w+)"
              + "|share=(facebook|twitter|x|linkedin|pinterest|reddit|tumblr|pocket|telegram|email)"
              + "|(replytocom|add-to-cart|add_to_wishlist|add_to_compare)(=.*)?");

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
    Stream<String> values = url.parameters().stream().map(ParameterFilter::valueOf);
    Stream<String> named = values.map(KnownViews::nameIn).filter(names::contains);
    return named.anyMatch(name -> name.chars().anyMatch(Character::isLetter)) ? tool : null;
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
    return TOOL.matcher(pair).matches()
        || (url.pathAndQuery().contains("/index.php?title=") && WIKI_TOOL.matcher(pair).matches());
  }

  /** Returns a page's name without its folder or namespace, however its spaces are written. */
  private static String nameIn(String value) {
    String name =
        Escapes.decode(value).toLowerCase(Locale.ROOT).replace('+', '_').replace(' ', '_');
    return name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf(':')) + 1);
  }
}
