package dev.sitewalk.internal.url;

import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parameters that can mean nothing but a view of a page or an action on it. Any that some site
 * might use for a page, such as {@code order}, needs evidence.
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

  /** Returns the first such {@code name=value} of a URL, or null. */
  public static @Nullable String parameterOf(PageUrl url) {
    for (String pair : url.parameters()) {
      Pattern values = VALUES.get(ParameterFilter.nameOf(pair));
      if ((values != null && values.matcher(ParameterFilter.valueOf(pair)).matches())
          || (url.pathAndQuery().contains("/index.php?title=")
              && WIKI_TOOL.matcher(pair).matches())) {
        return pair;
      }
    }
    return null;
  }
}
