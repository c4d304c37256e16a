package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.internal.history.LockedState;
import dev.sitewalk.internal.history.StateFolder;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.Extras;
import dev.sitewalk.internal.page.Fingerprint;
import dev.sitewalk.internal.page.Gist;
import dev.sitewalk.internal.page.PageDigest;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.page.Parts;
import dev.sitewalk.internal.store.Answer;
import dev.sitewalk.internal.store.ChangeRate;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.ProxyRoute;
import dev.sitewalk.options.SearchEngine;
import dev.sitewalk.result.Inlink;
import dev.sitewalk.result.PendingUrl;
import dev.sitewalk.result.PublishedSitemap;
import dev.sitewalk.result.Synopsis;
import dev.sitewalk.result.Verdict;
import dev.sitewalk.testing.Format1Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** State that release 0.1.0 wrote. */
class UpgradeTest extends CrawlFixture {
  @BeforeEach
  void theShopIsStillThere() throws IOException {
    Format1Shop.serve(site);
    clock.advance(Duration.between(clock.instant(), Instant.parse("2027-02-01T00:00:00Z")));
  }

  private CrawlOptions.Builder shop(String name) {
    CrawlOptions.Builder options =
        options(Format1Shop.URL).http(http().proxy(ProxyRoute.of(site.origin(), Map.of())).build());
    return name.equals("public") ? options.publicUrl(Format1Shop.PUBLIC_URL) : options;
  }

  private static String root(String name) {
    return name.equals("public") ? Format1Shop.PUBLIC_URL + "/" : Format1Shop.URL;
  }

  private Path unpack(String name) throws IOException {
    return Format1Shop.unpack(name, folder.resolve("state"));
  }

  private List<PendingUrl> pending(String name, String engine) {
    try (StoredSite stored = StoredSite.open(folder.resolve("state"), root(name))) {
      return List.copyOf(stored.pending(engine));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "public"})
  void anUnchangedSiteKeepsItsDatesAndWhatEnginesWereTold(String name) throws IOException {
    unpack(name);
    Result result = crawl(shop(name));
    assertThat(result.xml()).isEqualTo(Format1Shop.sitemap(name));
    assertThat(
            List.of(
                result.summary().added(), result.summary().changed(), result.summary().removed()))
        .containsOnly(0);
    assertThat(pending(name, SearchEngine.IndexNow.NAME))
        .containsExactlyInAnyOrder(
            new PendingUrl(root(name) + "coffee", false),
            new PendingUrl(root(name) + "milk", false),
            new PendingUrl(root(name) + "cocoa", true));
    assertThat(pending(name, SearchEngine.Baidu.NAME)).hasSize(6).noneMatch(PendingUrl::removed);
    assertThat(Crawler.of(shop(name).build()).notes().get("after")).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "public"})
  void anEditAcrossTheUpgradeIsNoticed(String name) throws IOException {
    unpack(name);
    site.on(Format1Shop.URL + "tea", html("<title>Shop</title><main><p>Tea, 3.90</p></main>"));
    Result result = crawl(shop(name));
    assertThat(result.lastmod(root(name) + "tea")).isEqualTo("2027-02-01T00:00:00Z");
    assertThat(result.summary().changed()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "public"})
  void theLastCrawlCanBeReadWithoutCrawlingAndThenGoneOnFrom(String name) throws IOException {
    unpack(name);
    try (StoredSite stored = StoredSite.open(folder.resolve("state"), root(name))) {
      RunResult result = stored.latest();
      assertThat(result.run().number()).isEqualTo(3);
      assertThat(result.page(root(name) + "print").orElseThrow().verdict())
          .isEqualTo(new Verdict.NotCanonical(root(name) + "tea"));
      assertThat(result.page(root(name) + "old").orElseThrow().verdict())
          .isEqualTo(new Verdict.Redirect(Verdict.Redirect.Means.HTTP, 301, root(name) + "tea"));
      assertThat(result.inlinks(root(name) + "milk"))
          .containsExactly(new Inlink(root(name) + "coffee", true));
      assertThat(stored.sitemaps()).containsExactly(new PublishedSitemap(null, 3, 6));
    }
    assertThat(crawl(shop(name)).xml()).isEqualTo(Format1Shop.sitemap(name));
  }

  @Test
  void changeHistoryCarriesOver() throws IOException {
    Path file = unpack("plain");
    try (SiteState state = StateFolder.read(file)) {
      CrawlStore store = state.asOf(3);
      ChangeRate rate =
          store.row(store.find(PageUrl.parse(Format1Shop.URL + "tea"))).history().rate();
      assertThat(List.of(rate.visits(), rate.changes())).containsExactly(2, 1);
    }
  }

  @Test
  void stateThatHadAPublicAddressIsNotTakenByACrawlWithoutOne() throws IOException {
    Files.writeString(
        unpack("public").resolveSibling("shop.test-7fe90c8a.schedule"), "2027-01-01T00:00:00Z\n");
    assertThat(
            crawl(Crawler.of(shop("plain").build()), folder.resolve("other/sitemap.xml"))
                .lastmod(Format1Shop.URL + "tea"))
        .isNull();
    assertThat(Crawler.of(shop("public").build()).notes().get("schedule"))
        .isEqualTo("2027-01-01T00:00:00Z");
    assertThat(crawl(shop("public")).xml()).isEqualTo(Format1Shop.sitemap("public"));
  }

  @Test
  void hashesOfAnotherVersionAreNoChange() {
    site.on("/", html("text", "Last-Modified: Mon, 01 Jan 2024 10:00:00 GMT"));
    String before = crawl().xml();
    try (LockedState locked = LockedState.open(database())) {
      CrawlStore store = locked.state().asOf(1);
      Row row = store.row(1);
      Content known =
          new Content(
              row.content().reading(),
              0,
              "text/html",
              "\"e\"",
              null,
              Directives.NONE,
              new PageFacts(
                  null,
                  Directives.NONE,
                  new Fingerprint(Fingerprint.VERSION + 1, 1, 2, 3, 4, new Gist(5, 6), 0),
                  null,
                  null,
                  false,
                  false,
                  Extras.NONE,
                  false,
                  false,
                  Synopsis.NONE,
                  false,
                  PageDigest.NONE),
              false,
              Parts.NONE,
              0);
      store.put(
          new Row(
              1,
              row.url(),
              new PageRecord(
                  1,
                  row.record().checked(),
                  Answer.page(known, Links.NONE),
                  row.history(),
                  null,
                  row.record().freshness())));
      locked.state().commit();
    }
    assertThat(crawl().xml()).isEqualTo(before);
    assertThat(site.requests())
        .allMatch(request -> request.getHeaders().get("If-None-Match") == null);
  }
}
