package dev.sitewalk.internal.validate;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.crawl.Runs;
import dev.sitewalk.internal.fetch.Body;
import dev.sitewalk.internal.fetch.Download;
import dev.sitewalk.internal.fetch.FetchRequest;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.seed.SitemapSource;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.SitemapFault;
import dev.sitewalk.result.Validation;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Checks a sitemap, or an index and the files that it names. No host is asked but the sitemap's
 * own.
 */
public final class Validator {
  private final Function<PageUrl, CrawlOptions> optionsFor;
  private final Clock clock;
  private final CrawlListener listener;
  private final Consumer<SitemapFault> sink;
  private final BitSet fetchable = new BitSet();
  private @Nullable Pipeline pipeline;
  private @Nullable PageUrl firstUrl;
  private int files;

  private long faultCount;
  private long warningCount;

  private record Part(PageUrl url, int line) {}

  /** {@code optionsFor} says how a site is asked, if a request is needed. */
  public Validator(
      Function<PageUrl, CrawlOptions> optionsFor,
      Clock clock,
      CrawlListener listener,
      Consumer<SitemapFault> sink) {
    this.optionsFor = optionsFor;
    this.clock = clock;
    this.listener = listener;
    this.sink =
        fault -> {
          faultCount += fault.warning() ? 0 : 1;
          warningCount += fault.warning() ? 1 : 0;
          sink.accept(fault);
        };
  }

  /**
   * Runs the checks.
   *
   * @param servedAt where a file is served, if that is known
   * @param live whether to fetch every entry
   */
  public Validation validate(SitemapSource source, @Nullable PageUrl servedAt, boolean live)
      throws InterruptedException {
    try (SiteState state = SiteState.temporary()) {
      CrawlStore store = state.asOf(1);
      UrlRegistry registry = new UrlRegistry(store, sink);
      Faults faults = new Faults(source.toString(), sink);
      List<Part> parts = new ArrayList<>();
      String missing = check(source, servedAt, registry, parts);
      if (missing != null) {
        throw new CrawlException(
            CrawlException.Kind.SITE, "Cannot fetch " + source + ": " + missing + ".");
      }
      checkParts(source, parts, faults, registry, live);
      registry.checkReturnLinks();
      if (live && !fetchable.isEmpty()) {
        checkLive(store, registry);
      }
      return new Validation(files, registry.pages(), faultCount, warningCount);
    } finally {
      if (pipeline != null) {
        pipeline.close();
      }
    }
  }

  private void checkParts(
      SitemapSource index, List<Part> parts, Faults faults, UrlRegistry registry, boolean live)
      throws InterruptedException {
    Function<Part, Optional<SitemapSource.Local>> beside =
        part ->
            index instanceof SitemapSource.Local local ? local.part(part.url()) : Optional.empty();
    boolean anyBeside = parts.stream().anyMatch(part -> beside.apply(part).isPresent());
    Set<PageUrl> seen = new HashSet<>();
    for (Part part : parts) {
      SitemapSource source = beside.apply(part).orElse(null);
      if (!seen.add(part.url())) {
        faults.add(part.line(), "duplicate: " + part.url() + " is named twice; remove one");
      } else if (source == null && anyBeside) {
        faults.add(
            part.line(),
            part.url()
                + " is not beside the index, as the other parts are; add it or remove the entry");
      } else if (source == null && index instanceof SitemapSource.Local && !live) {
        faults.warn(
            part.line(),
            part.url() + " was not checked, since it is not beside the index; ",
            Setting.LIVE,
            " fetches it");
      } else {
        List<Part> nested = new ArrayList<>();
        String missing =
            check(
                source != null ? source : new SitemapSource.Remote(part.url()),
                part.url(),
                registry,
                nested);
        if (missing != null) {
          faults.add(
              part.line(),
              part.url() + " cannot be fetched: " + missing + "; repair it or remove the entry");
        } else if (!nested.isEmpty()) {
          faults.add(
              part.line(),
              part.url()
                  + " is an index too, and indexes cannot be nested; name its sitemaps here instead");
        }
      }
    }
  }

  /** Returns why a sitemap at a URL could not be had, or null. */
  private @Nullable String check(
      SitemapSource source, @Nullable PageUrl servedAt, UrlRegistry registry, List<Part> parts)
      throws InterruptedException {
    try {
      if (source instanceof SitemapSource.Remote remote) {

        Download download =
            Download.of(
                pipeline(remote.url()).unguarded(),
                remote.url(),
                FetchRequest.Want.FILE,
                url -> SameSite.host(url, remote.url()));
        try (Body body = download.body()) {
          if (body == null) {
            return download.fault();
          }
          check(body.open(), new Faults(source.toString(), sink), download.url(), registry, parts);
        }
      } else if (source instanceof SitemapSource.Local local) {
        check(
            new FileInputStream(local.file().toFile()),
            new Faults(source.toString(), sink),
            servedAt,
            registry,
            parts);
      }
      return null;
    } catch (IOException e) {
      throw CrawlException.ofFile("read", source, e);
    }
  }

  private void check(
      InputStream in,
      Faults faults,
      @Nullable PageUrl servedAt,
      UrlRegistry registry,
      List<Part> parts) {
    files++;
    firstUrl = firstUrl != null ? firstUrl : servedAt;
    new FileCheck(
            faults,
            clock.instant(),
            new FileCheck.Addresses() {
              @Override
              public void page(PageUrl url, int line, List<PageUrl> alternates) {
                int id = registry.add(faults, line, url, alternates);
                if (isOnSite(url, line, faults) && id != 0) {
                  fetchable.set(id);
                  checkPlace(
                      url,
                      line,
                      "the directory that a sitemap at this location covers; move the sitemap up");
                }
              }

              @Override
              public void sitemap(PageUrl url, int line) {
                if (isOnSite(url, line, faults) && parts.size() < SitemapOptions.MAX_ENTRIES) {
                  parts.add(new Part(url, line));
                  checkPlace(
                      url,
                      line,
                      "and an index may name only sitemaps in its own directory or below; move the index up");
                }
              }

              private void checkPlace(PageUrl url, int line, String why) {
                if (servedAt != null && !url.path().startsWith(servedAt.directory())) {
                  faults.add(line, url + " lies outside " + servedAt.directory() + ", " + why);
                }
              }
            })
        .check(in);
  }

  /** The site is where the sitemap is served or, failing that, where its first entry is. */
  private boolean isOnSite(PageUrl url, int line, Faults faults) {
    firstUrl = firstUrl != null ? firstUrl : url;
    boolean same = url.origin().equals(firstUrl.origin());
    if (!same) {
      faults.add(
          line,
          Words.cut(url.toString(), 200)
              + " is not on "
              + firstUrl.origin()
              + "; a sitemap covers one scheme and host, so correct the URL or move it to that host's sitemap");
    }
    return same;
  }

  /**
   * The entries are the seeds of a crawl that follows no link, so the verdicts are a crawl's own.
   */
  private void checkLive(CrawlStore entries, UrlRegistry registry) throws InterruptedException {
    PageUrl root = PageUrl.ofNormalised(requireNonNull(firstUrl).origin() + "/");
    try (SiteState state = SiteState.temporary()) {
      Listing listing =
          new Runs(optionsFor.apply(root), listener, null)
              .judge(state, pipeline(root), root, fetchable.stream().mapToObj(entries::url));
      fetchable.stream()
          .forEach(
              id ->
                  LiveCheck.report(
                      listing.details(listing.store().find(entries.url(id))), id, registry));
    }
  }

  private Pipeline pipeline(PageUrl site) {
    pipeline =
        pipeline != null
            ? pipeline
            : Pipeline.open(optionsFor.apply(site), null, listener::onNotice);
    return pipeline;
  }
}
