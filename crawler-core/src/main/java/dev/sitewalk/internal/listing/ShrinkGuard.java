package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.text.Words;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Reason;
import dev.sitewalk.sitemap.Format;
import dev.sitewalk.sitemap.SitemapOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Refuses to replace a sitemap with one that has lost most of it. It reads the old files, so it
 * needs no state.
 */
final class ShrinkGuard {
  private static final int LEAST_URLS = 20;

  private final Listing listing;
  private final Site site;
  private final Map<Reason, Integer> lostBy = new EnumMap<>(Reason.class);
  private final Map<Reason, String> examples = new EnumMap<>(Reason.class);
  private int total;

  ShrinkGuard(Listing listing) {
    this.listing = listing;
    this.site = listing.rules().site();
  }

  void check(SitemapOptions options) {
    Format format = options.formats().stream().sorted().findFirst().orElseThrow();
    String name = options.name() + "." + format;
    Path old =
        Stream.of(
                options.file(format),
                options.folder().resolve(name),
                options.folder().resolve(name + ".gz"))
            .filter(Files::isRegularFile)
            .findFirst()
            .orElse(null);
    if (old == null) {
      return;
    }
    OldSitemap.forEachUrl(old, format, this::weigh);
    int lost = lostBy.values().stream().mapToInt(Integer::intValue).sum();
    if (total >= LEAST_URLS && lost * 2L > total) {
      String why =
          lostBy.entrySet().stream()
              .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
              .limit(3)
              .map(
                  entry ->
                      Words.number(entry.getValue())
                          + " "
                          + (entry.getKey() == Reason.UNLINKED
                              ? "not reached by any link"
                              : entry.getKey().meaning())
                          + ", such as "
                          + examples.get(entry.getKey()))
              .collect(joining("; "));
      throw new CrawlException(
          "The new sitemap would lose "
              + Words.number(lost)
              + " of the "
              + Words.number(total)
              + " URLs in "
              + old
              + " ("
              + why
              + "), so the old one is kept. If that is right, use --force.");
    }
  }

  /** Only the path counts: a site may move to https or another host. */
  private void weigh(PageUrl old) {
    total++;
    PageUrl url = site.adopt(PageUrl.ofNormalised(site.publicRoot().origin() + old.pathAndQuery()));
    int id = listing.store().find(url);
    if (id == 0) {
      id = listing.store().find(PageUrl.ofNormalised(site.root().origin() + old.pathAndQuery()));
    }
    Scope scope = listing.rules().scope();
    if (!listing.verdicts().isListed(id)
        && scope.exclusion(url) == null
        && scope.unlisting(url) == null) {
      Reason reason = requireNonNullElse(listing.verdicts().reason(id), Reason.UNLINKED);
      lostBy.merge(reason, 1, Integer::sum);
      examples.putIfAbsent(reason, old.toString());
    }
  }
}
