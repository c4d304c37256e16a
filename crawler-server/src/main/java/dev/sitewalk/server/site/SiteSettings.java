package dev.sitewalk.server.site;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the browser can set of a site: no command, program, path, proxy or secret. What is left
 * out has its default. It is stored as JSON under these names.
 *
 * @param sitemapUrl where the sitemap's files are served, if not from the site's own root
 */
public record SiteSettings(
    String url,
    @Nullable String every,
    @Nullable String cron,
    @Nullable String timezone,
    @Nullable String strategy,
    @Nullable Integer maxPages,
    @Nullable Integer maxDepth,
    @Nullable String delay,
    List<String> include,
    List<String> exclude,
    List<String> unlist,
    List<String> keep,
    List<String> stripParams,
    List<String> keepParams,
    List<String> checks,
    boolean followNofollow,
    boolean noTrapDetection,
    boolean images,
    boolean serveSitemap,
    @Nullable String sitemapUrl) {
  private static final int MAX_ITEMS = 100;

  public SiteSettings {
    url = requireNonNullElse(url, "").strip();
    include = tidy(include, Setting.INCLUDE);
    exclude = tidy(exclude, Setting.EXCLUDE);
    unlist = tidy(unlist, Setting.UNLIST);
    keep = tidy(keep, Setting.KEEP);
    stripParams = tidy(stripParams, Setting.STRIP_PARAM);
    keepParams = tidy(keepParams, Setting.KEEP_PARAM);
    checks = tidy(checks, Setting.CHECK);
  }

  private static List<String> tidy(@Nullable List<String> items, Setting setting) {
    InvalidSettingException.require(
        items == null || items.size() <= MAX_ITEMS, setting, "takes 100 lines at most");
    return items == null
        ? List.of()
        : items.stream()
            .filter(item -> item != null && !item.isBlank())
            .map(String::strip)
            .toList();
  }
}
