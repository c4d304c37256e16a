package dev.sitewalk.internal.validate;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.Body;
import dev.sitewalk.internal.fetch.Download;
import dev.sitewalk.internal.fetch.FetchRequest;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.seed.SitemapSource;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.sitemap.SitemapOptions;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Checks a sitemap, or an index and the files that it names. No host is asked but the sitemap's
 * own.
 */
public final class Validator {
  private final Function<PageUrl, Pipeline> pipelines;
  private final Clock clock;
  private final Consumer<Fault> sink;
  private final BitSet fetchable = new BitSet();
  private @Nullable Pipeline pipeline;
  private @Nullable PageUrl firstUrl;
  private int files;

  /** How much was checked. */
  public record Totals(int files, int urls) {}

  private record Part(PageUrl url, int line) {}

  /** {@code pipelines} makes the one pipeline, for the site's address, if a request is needed. */
  public Validator(Function<PageUrl, Pipeline> pipelines, Clock clock, Consumer<Fault> sink) {
    this.pipelines = pipelines;
    this.clock = clock;
    this.sink = sink;
  }

  /**
   * Runs the checks.
   *
   * @param servedAt where a file is served, if that is known
   * @param liveRequests how many entries to fetch at once; 0 to fetch none
   */
  public Totals validate(SitemapSource source, @Nullable PageUrl servedAt, int liveRequests)
      throws InterruptedException {
    try (CrawlStore store = CrawlStore.temporary()) {
      UrlRegistry registry = new UrlRegistry(store, sink);
      Faults faults = new Faults(source.toString(), sink);
      List<Part> parts = new ArrayList<>();
      String missing = check(source, servedAt, registry, parts);
      if (missing != null) {
        throw new CrawlException("Cannot fetch " + source + ": " + missing + ".");
      }
      checkParts(source, parts, faults, registry, liveRequests > 0);
      registry.checkReturnLinks();
      if (liveRequests > 0 && !fetchable.isEmpty()) {
        checkLive(store, registry, liveRequests);
      }
      return new Totals(files, registry.pages());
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
            part.url() + " was not checked, since it is not beside the index; --live fetches it");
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
        String host = Site.withoutWww(remote.url().host());
        Download download =
            Download.of(
                pipeline(remote.url()).unguarded(),
                remote.url(),
                FetchRequest.Want.FILE,
                url -> Site.withoutWww(url.host()).equals(host));
        try (Body body = download.body()) {
          if (body == null) {
            return download.fault();
          }
          check(body.open(), new Faults(source.toString(), sink), download.url(), registry, parts);
        }
      } else if (source instanceof SitemapSource.Local local) {
        check(
            new java.io.FileInputStream(local.file().toFile()),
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
                  if (servedAt != null && !url.path().startsWith(servedAt.directory())) {
                    faults.add(
                        line,
                        url
                            + " lies outside "
                            + servedAt.directory()
                            + ", the directory that a sitemap at this location covers; move the sitemap up");
                  }
                }
              }

              @Override
              public void sitemap(PageUrl url, int line) {
                if (isOnSite(url, line, faults) && parts.size() < SitemapOptions.MAX_ENTRIES) {
                  parts.add(new Part(url, line));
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

  private void checkLive(CrawlStore store, UrlRegistry registry, int requests)
      throws InterruptedException {
    PageUrl site = requireNonNull(firstUrl);
    LiveCheck live = new LiveCheck(pipeline(site), site);
    ExecutorService workers = Executors.newFixedThreadPool(requests);
    Deque<Map.Entry<Integer, Future<@Nullable String>>> underWay = new ArrayDeque<>();
    try {
      for (int id = fetchable.nextSetBit(0); id >= 0 || !underWay.isEmpty(); ) {
        if (id >= 0 && underWay.size() < 64 * requests) {
          PageUrl url = store.url(id);
          underWay.add(Map.entry(id, workers.submit(() -> live.fault(url))));
          id = fetchable.nextSetBit(id + 1);
          continue;
        }
        Map.Entry<Integer, Future<@Nullable String>> next = underWay.remove();
        String fault = next.getValue().get();
        if (fault != null) {
          registry.report(next.getKey(), store.url(next.getKey()) + " " + fault);
        }
      }
    } catch (ExecutionException e) {
      throw new IllegalStateException(e.getCause());
    } finally {
      workers.shutdownNow();
    }
  }

  private Pipeline pipeline(PageUrl site) {
    pipeline = pipeline != null ? pipeline : pipelines.apply(site);
    return pipeline;
  }
}
