package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlGlob;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.PageRule;
import dev.sitewalk.sitemap.ChangeFrequency;
import dev.sitewalk.sitemap.Format;
import dev.sitewalk.sitemap.SitemapEntry;
import dev.sitewalk.sitemap.SitemapOptions;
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

  /** Whether the sitemap needs more of a page than its address and its history. */
  private final boolean readsPages;

  private final List<Map.Entry<UrlGlob, PageRule>> rules;

  /** {@code missing} says whether a check has found an image to be missing. */
  public Entries(
      Listing listing, CrawlOptions options, SitemapOptions sitemap, Predicate<String> missing) {
    this.readsPages =
        sitemap.formats().contains(Format.HTML) || !options.extensions().enabled().isEmpty();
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

  public SitemapEntry of(int id, PageUrl url, History history) {
    Double priority = ruled(url, PageRule::priority);
    ChangeFrequency frequency = ruled(url, PageRule::changefreq);
    SitemapEntry.Builder entry =
        SitemapEntry.builder(listing.site().publicAddress(url))
            .lastmod(history.date())
            .changefreq(frequency != null ? frequency : history.rate().frequency())
            .priority(
                !priorities
                    ? null
                    : priority != null ? priority : priorityAt(listing.verdicts().depth(id)));
    return (readsPages ? withPage(entry, listing.store().row(id)) : entry).build();
  }

  private SitemapEntry.Builder withPage(SitemapEntry.Builder entry, Row row) {
    ExtensionData extensions = new ExtensionData(listing, row, returnLinks);
    return entry
        .images(extensions.images.stream().filter(missing.negate()).toList())
        .alternates(extensions.alternates)
        .videos(extensions.videos)
        .news(extensions.news)
        .title(requireNonNull(row.content()).facts().title());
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
