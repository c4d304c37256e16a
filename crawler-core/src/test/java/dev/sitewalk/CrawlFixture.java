package dev.sitewalk;

import dev.sitewalk.internal.history.StateFolder;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.SearchEngine;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Summary;
import dev.sitewalk.result.Wall;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.testing.TestClock;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** Crawls a {@link TestSite} through the public API, and publishes. */
abstract class CrawlFixture {
  @AutoClose final TestSite site = new TestSite();
  final TestClock clock = new TestClock();
  final List<String> notices = new CopyOnWriteArrayList<>();
  @TempDir Path folder;

  /**
   * How far the clock moves as the crawl takes in each answer, however far ahead it has fetched.
   */
  Duration perAnswer = Duration.ZERO;

  /** Pages are keyed by their URL less the site's origin. */
  record Result(
      Map<String, Page> pages,
      Summary summary,
      List<Wall> walls,
      List<String> traps,
      Publication publication,
      String xml) {
    List<String> listed() {
      return pages.keySet().stream().filter(path -> pages.get(path).listed()).toList();
    }

    Reason reason(String path) {
      return pages.get(path).reason();
    }

    String lastmod(String path) {
      return Objects.toString(pages.get(path).lastmod(), null);
    }

    String warnings() {
      return String.join("\n", summary.warnings());
    }
  }

  static HttpOptions.Builder http() {
    return HttpOptions.builder().backOff(Duration.ofMillis(1));
  }

  CrawlOptions.Builder options() {
    return options("/");
  }

  CrawlOptions.Builder options(String start) {
    return CrawlOptions.from(start.startsWith("/") ? site.origin() + start : start)
        .state(folder.resolve("state"))
        .clock(clock)
        .timer(clock)
        .http(http().build());
  }

  Path sitemap() {
    return folder.resolve("out/sitemap.xml");
  }

  Path database() {
    return StateFolder.fileFor(options().build());
  }

  StoredSite stored() {
    return StoredSite.open(folder.resolve("state"), site.origin());
  }

  /** Returns the paths that IndexNow would be sent, with a minus before those removed. */
  List<String> pending() {
    try (StoredSite stored = stored()) {
      return stored.pending(SearchEngine.IndexNow.NAME).stream()
          .map(each -> (each.removed() ? "-" : "") + each.url().replace(site.origin(), ""))
          .toList();
    }
  }

  Result crawl() {
    return crawl(options());
  }

  Result crawl(CrawlOptions.Builder options) {
    return crawl(Crawler.of(options.build()));
  }

  Result crawl(Crawler crawler) {
    return crawl(crawler, sitemap());
  }

  Result crawl(Crawler crawler, Path sitemap) {
    site.forget();
    CrawlListener listener =
        new CrawlListener() {
          @Override
          public void onFetched(String url, int status) {
            clock.advance(perAnswer);
          }

          @Override
          public void onNotice(String message) {
            notices.add(message);
          }
        };
    try (Crawl crawl =
        crawler.withListener(listener).withTarget(SitemapOptions.at(sitemap)).run()) {
      Map<String, Page> pages = new TreeMap<>();
      crawl.forEachPage(page -> pages.put(page.url().replace(site.origin(), ""), page));
      Publication publication = crawl.writeSitemap(sitemap);
      return new Result(
          pages,
          crawl.summary(),
          crawl.result().walls(),
          crawl.result().findings(Finding.Kind.TRAP).stream()
              .map(trap -> trap.detail().toString())
              .toList(),
          publication,
          Files.readString(sitemap));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
