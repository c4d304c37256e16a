package dev.sitewalk.internal.seed;

import dev.sitewalk.internal.fetch.Body;
import dev.sitewalk.internal.fetch.Download;
import dev.sitewalk.internal.fetch.FetchErrors;
import dev.sitewalk.internal.fetch.FetchRequest;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.Fetcher;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.sitemap.SitemapWriter;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a sitemap and those that it names. No host is asked but the site's and the sitemap's own.
 */
final class SitemapSeeds {
  private static final int MAX_NESTING = 4;

  private final Site site;
  private final Fetcher fetcher;
  private final Consumer<String> pages;
  private final BiConsumer<String, String> dates;
  private final BiConsumer<String, Missing> faults;

  /**
   * True for sitemaps that sitewalk found by itself. Then only the crawled origin is asked, and
   * files that sitewalk wrote are skipped.
   */
  private final boolean unasked;

  private boolean metOurs;
  private final Set<SitemapSource> read = new HashSet<>();
  private final List<PageUrl> hosts = new ArrayList<>();

  /** Why a sitemap is not there. {@code notFound} says that the server has answered 404 or 410. */
  record Missing(String why, boolean notFound) {}

  private SitemapSeeds(
      Site site,
      Fetcher fetcher,
      Consumer<String> pages,
      BiConsumer<String, String> dates,
      BiConsumer<String, Missing> faults,
      boolean unasked) {
    this.site = site;
    this.fetcher = fetcher;
    this.pages = pages;
    this.dates = dates;
    this.faults = faults;
    this.unasked = unasked;
    hosts.add(site.root());
  }

  /** For the sitemaps that the user has named. */
  static SitemapSeeds ofAny(Site site, Fetcher fetcher, SeedCollector collector) {
    return new SitemapSeeds(
        site,
        fetcher,
        text -> collector.offer(text, 0),
        (page, lastmod) -> {},
        (part, fault) -> collector.reject(0, part, fault.why()),
        false);
  }

  /**
   * For the site's sitemaps that other programs have written. {@code faults} hears of each part
   * that cannot be had.
   */
  static SitemapSeeds ofOthers(
      Site site, Fetcher fetcher, Consumer<String> pages, BiConsumer<String, Missing> faults) {
    return new SitemapSeeds(site, fetcher, pages, (page, lastmod) -> {}, faults, true);
  }

  /** For a baseline's sitemaps, whoever wrote them. */
  static SitemapSeeds withDates(
      Site site,
      Fetcher fetcher,
      Consumer<String> pages,
      BiConsumer<String, String> dates,
      BiConsumer<String, Missing> faults) {
    return new SitemapSeeds(site, fetcher, pages, dates, faults, false);
  }

  boolean hasMetOurs() {
    return metOurs;
  }

  /** Returns why the sitemap is not there, or null if it was read. */
  @Nullable Missing read(SitemapSource source) throws InterruptedException {
    if (source instanceof SitemapSource.Remote remote) {
      hosts.add(remote.url());
    }
    return read(source, 0);
  }

  private @Nullable Missing read(SitemapSource source, int nesting) throws InterruptedException {
    if (!read.add(source)) {
      return null;
    }
    if (nesting > MAX_NESTING || read.size() > SitemapOptions.MAX_ENTRIES + 1) {
      throw new CrawlException(
          CrawlException.Kind.SEEDS,
          "The indexes that lead to "
              + source
              + " nest more than "
              + MAX_NESTING
              + " deep, or name over 50,000 sitemaps.");
    }
    List<String> parts = new ArrayList<>();
    Missing missing = readOne(source, parts);
    for (String part : parts) {
      PageUrl url =
          (source instanceof SitemapSource.Remote remote ? remote.url() : site.publicRoot())
              .resolve(part);
      SitemapSource next = url == null ? null : locate(source, url);
      Missing fault =
          next == null ? new Missing("it is on another host", false) : read(next, nesting + 1);
      if (fault != null) {
        faults.accept(part, fault);
      }
    }
    return missing;
  }

  private @Nullable SitemapSource locate(SitemapSource index, PageUrl url) {
    Optional<SitemapSource.Local> beside =
        index instanceof SitemapSource.Local local ? local.part(url) : Optional.empty();
    if (beside.isPresent()) {
      return beside.get();
    }
    PageUrl address = isAllowed(url) ? url : site.ownAddress(url);
    return isAllowed(address) ? new SitemapSource.Remote(address) : null;
  }

  private @Nullable Missing readOne(SitemapSource source, List<String> parts)
      throws InterruptedException {

    try {
      if (source instanceof SitemapSource.Local local) {
        parse(Files.newInputStream(local.file()), parts);
        return null;
      }
      Download download =
          Download.of(
              fetcher,
              ((SitemapSource.Remote) source).url(),
              FetchRequest.Want.FILE,
              this::isAllowed);
      try (Body body = download.body()) {
        if (body != null) {
          parse(body.open(), parts);
          return null;
        }
      }
      // Going on would drop every page that only this sitemap knows.
      if (!unasked
          && (download.result().isTransient()
              || download.result() instanceof FetchResult.Failure)) {
        throw FetchErrors.cannotFetch(download.url(), download.result());
      }
      return new Missing(
          download.fault(),
          download.result() instanceof FetchResult.HttpError error && error.isGone());
    } catch (IOException e) {
      throw CrawlException.ofFile("read the sitemap", source, e);
    }
  }

  private void parse(InputStream raw, List<String> parts) throws IOException {
    Consumer<String> sitemaps =
        part -> {
          if (parts.size() <= SitemapOptions.MAX_ENTRIES) {
            parts.add(part);
          }
        };
    try (raw;
        InputStream in = new BufferedInputStream(Unpacked.of(raw))) {
      boolean ours = SitemapWriter.isSigned(in);
      metOurs |= ours;
      if (!ours || !unasked) {
        SitemapReader.read(
            in,
            page -> (SitemapReader.isSitemap(page) ? sitemaps : pages).accept(page),
            sitemaps,
            dates);
      }
    }
  }

  private boolean isAllowed(PageUrl url) {
    return unasked
        ? url.origin().equals(site.root().origin())
        : hosts.stream().anyMatch(host -> SameSite.host(host, url));
  }
}
