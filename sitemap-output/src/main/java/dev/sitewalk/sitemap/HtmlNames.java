package dev.sitewalk.sitemap;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What pages are called in the HTML sitemap. */
final class HtmlNames {
  private static final Pattern LAST_PART = Pattern.compile("(?s).+( [-|–—·:»] .+)");

  private final String siteName;

  /** Learns, from some titles, the site's name with which most of them end. */
  HtmlNames(List<String> titles) {
    this.siteName =
        titles.stream()
            .map(LAST_PART::matcher)
            .filter(Matcher::matches)
            .collect(Collectors.groupingBy(title -> title.group(1), Collectors.counting()))
            .entrySet()
            .stream()
            .filter(ending -> ending.getValue() > Math.max(2, titles.size() / 2))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse("");
  }

  /** Returns a title less the site's name. */
  String of(String title) {
    return title.endsWith(siteName) && title.length() > siteName.length()
        ? title.substring(0, title.length() - siteName.length())
        : title;
  }
}
