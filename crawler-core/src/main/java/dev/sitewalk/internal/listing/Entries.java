package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlGlob;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.PageRule;
import dev.sitewalk.sitemap.ChangeFrequency;
import dev.sitewalk.sitemap.SitemapEntry;
import dev.sitewalk.text.Setting;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes the sitemap entry of a listed page. */
public final class Entries {
  private static final double PRIORITY_PER_CLICK = 0.8;

  private final Listing listing;
  private final ReturnLinks returnLinks;
  private final Predicate<String> missing;
  private final boolean priorities;
  private final List<Map.Entry<UrlGlob, PageRule>> rules;

  /** {@code missing} says whether a check has found an image to be missing. */
  public Entries(Listing listing, CrawlOptions options, Predicate<String> missing) {
    this.missing = missing;
    this.priorities = options.priorities();
    this.listing = listing;
    this.returnLinks = new ReturnLinks(listing.store());
    this.rules =
        options.rules().stream()
            .map(
                rule ->
                    Map.entry(
                        UrlGlob.of(UrlGlob.check(rule.pattern(), Setting.RULE_PATTERN)), rule))
            .toList();
  }

  public SitemapEntry of(Row row) {
    Content content = requireNonNull(row.content());
    History history = row.history();
    Double priority = ruled(row.url(), PageRule::priority);
    ChangeFrequency frequency = ruled(row.url(), PageRule::changefreq);
    ExtensionData extensions = new ExtensionData(listing, row, returnLinks);
    return SitemapEntry.builder(listing.rules().site().publicAddress(row.url()))
        .images(extensions.images.stream().filter(missing.negate()).toList())
        .alternates(extensions.alternates)
        .videos(extensions.videos)
        .news(extensions.news)
        .title(content.facts().title())
        .lastmod(history.date())
        .changefreq(frequency != null ? frequency : history.rate().frequency())
        .priority(
            !priorities
                ? null
                : priority != null ? priority : priorityAt(listing.verdicts().depth(row.id())))
        .build();
  }

  private static @Nullable Double priorityAt(int depth) {
    return depth < 0
        ? null
        : Math.max(1, Math.round(10 * Math.pow(PRIORITY_PER_CLICK, depth))) / 10.0;
  }

  private <T> @Nullable T ruled(PageUrl url, Function<PageRule, @Nullable T> setting) {
    for (Map.Entry<UrlGlob, PageRule> rule : rules) {
      T value = setting.apply(rule.getValue());
      if (value != null && rule.getKey().matches(url)) {
        return value;
      }
    }
    return null;
  }
}
