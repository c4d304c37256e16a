package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sitewalk.internal.history.StateFolder;
import dev.sitewalk.internal.store.ChangeRate;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.ProxyRoute;
import dev.sitewalk.options.SearchEngine;
import dev.sitewalk.result.ChangedPage;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Inlink;
import dev.sitewalk.result.PendingUrl;
import dev.sitewalk.result.PublishedSitemap;
import dev.sitewalk.result.Run;
import dev.sitewalk.result.Verdict;
import dev.sitewalk.result.Wall;
import dev.sitewalk.testing.ReleasedShop;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** State that releases 0.1.0 and 0.2.0 wrote. */
class UpgradeTest extends CrawlFixture {
  static final List<String> CASES =
      List.of("format1/plain", "format1/public", "format2/plain", "format2/public");

  @BeforeEach
  void theShopIsStillThere() throws IOException {
    ReleasedShop.serve(site);
    clock.advance(Duration.between(clock.instant(), Instant.parse("2027-02-01T00:00:00Z")));
  }

  private CrawlOptions.Builder shop(String name) {
    CrawlOptions.Builder options =
        options(ReleasedShop.URL)
            .http(http().proxy(ProxyRoute.of(site.origin(), Map.of())).build());
    return name.endsWith("public") ? options.publicUrl(ReleasedShop.PUBLIC_URL) : options;
  }

  private static String root(String name) {
    return name.endsWith("public") ? ReleasedShop.PUBLIC_URL + "/" : ReleasedShop.URL;
  }

  private Path unpack(String name) throws IOException {
    return ReleasedShop.unpack(name, folder.resolve("state"));
  }

  private List<PendingUrl> pending(String name, String engine) {
    try (StoredSite stored = StoredSite.open(folder.resolve("state"), root(name))) {
      return List.copyOf(stored.pending(engine));
    }
  }

  @ParameterizedTest
  @FieldSource("CASES")
  void anUnchangedSiteKeepsItsDatesAndWhatEnginesWereTold(String name) throws IOException {
    unpack(name);
    Result result = crawl(shop(name));
    assertThat(result.xml()).isEqualTo(ReleasedShop.sitemap(name));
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
    // Later formats keep that note in a file of its own, which no upgrade touches.
    assertThat(Crawler.of(shop(name).build()).notes().get("after").isEmpty())
        .isEqualTo(name.startsWith("format2"));
  }

  @ParameterizedTest
  @FieldSource("CASES")
  void anEditAcrossTheUpgradeIsNoticed(String name) throws IOException {
    unpack(name);
    site.on(ReleasedShop.URL + "tea", html("<title>Shop</title><main><p>Tea, 3.90</p></main>"));
    Result result = crawl(shop(name));
    assertThat(result.lastmod(root(name) + "tea")).isEqualTo("2027-02-01T00:00:00Z");
    assertThat(result.summary().changed()).isEqualTo(1);
  }

  @ParameterizedTest
  @FieldSource("CASES")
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
      assertThat(stored.sitemaps())
          .extracting(PublishedSitemap::run, PublishedSitemap::urls)
          .containsExactly(tuple(3, 6));
    }
    assertThat(crawl(shop(name)).xml()).isEqualTo(ReleasedShop.sitemap(name));
  }

  @ParameterizedTest
  @ValueSource(strings = {"format1/plain", "format2/plain"})
  void changeHistoryCarriesOver(String name) throws IOException {
    Path file = unpack(name);
    try (SiteState state = StateFolder.read(file)) {
      CrawlStore store = state.asOf(3);
      ChangeRate rate =
          store.row(store.find(PageUrl.parse(ReleasedShop.URL + "tea"))).history().rate();
      assertThat(List.of(rate.visits(), rate.changes())).containsExactly(2, 1);
    }
  }

  @Test
  void stateThatHadAPublicAddressIsNotTakenByACrawlWithoutOne() throws IOException {
    Files.writeString(
        unpack("format1/public").resolveSibling("shop.test-7fe90c8a.schedule"),
        "2027-01-01T00:00:00Z\n");
    assertThat(
            crawl(Crawler.of(shop("format1/plain").build()), folder.resolve("other/sitemap.xml"))
                .lastmod(ReleasedShop.URL + "tea"))
        .isNull();
    assertThat(Crawler.of(shop("format1/public").build()).notes().get("schedule"))
        .isEqualTo("2027-01-01T00:00:00Z");
    assertThat(crawl(shop("format1/public")).xml())
        .isEqualTo(ReleasedShop.sitemap("format1/public"));
  }

  @Test
  void runsAndFindingsCarryOver() throws IOException {
    unpack("format2/plain");
    site.on(ReleasedShop.URL + "cocoa", html("<title>Cocoa</title>Cocoa is back"));
    crawl(shop("plain").audit(true));
    try (StoredSite stored = StoredSite.open(folder.resolve("state"), ReleasedShop.URL)) {
      assertThat(stored.runs()).extracting(Run::number).containsExactlyInAnyOrder(1, 2, 3, 4);
      assertThat(stored.changes(2)).extracting(ChangedPage::url).contains(ReleasedShop.URL + "tea");
      assertThat(stored.latest().fixed(Finding.Kind.BROKEN_LINK))
          .extracting(Finding::url)
          .containsExactly(ReleasedShop.URL + "cocoa");
    }
  }

  @ParameterizedTest
  @FieldSource("CASES")
  void whereManyPagesHaveOtherBytesOnlyAStatedDateMoves(String name) throws IOException {
    unpack(name);
    site.on(
            ReleasedShop.URL + "tea",
            html("<title>Shop</title><main><p>Tea, 3.80</p></main><!-- 1 -->"))
        .on(
            ReleasedShop.URL + "terms",
            html("<title>Shop</title><main><p>Terms</p></main><!-- 2 -->"))
        .on(
            ReleasedShop.URL + "milk",
            html(
                "<title>Shop</title><meta property=og:updated_time content=2027-01-20><main><p>Oat milk</p></main>"));
    Result result = crawl(shop(name));
    assertThat(result.summary().changed()).isEqualTo(1);
    assertThat(result.lastmod(root(name) + "milk")).isEqualTo("2027-01-20");
    assertThat(result.xml().replace("<lastmod>2027-01-20</lastmod>", ""))
        .isEqualTo(ReleasedShop.sitemap(name));
  }

  @ParameterizedTest
  @FieldSource("CASES")
  void aHoldingPageInTheFirstRunIsNotPublished(String name) throws IOException {
    unpack(name);
    for (String path : List.of("tea", "coffee", "about", "terms")) {
      site.on(ReleasedShop.URL + path, html("<title>Back soon</title>We are working on it."));
    }
    Result result = crawl(shop(name));
    assertThat(result.walls()).extracting(Wall::kind).containsExactly(Wall.Kind.HOLDING_PAGE);
    assertThat(result.xml()).isEqualTo(ReleasedShop.sitemap(name));
  }

  @ParameterizedTest
  @FieldSource("CASES")
  void aHoldingPageOnTheWholeSiteFailsTheFirstRun(String name) throws IOException {
    unpack(name);
    Function<RecordedRequest, MockResponse> holding =
        request -> html("<title>Back soon</title>We are working on it.");
    site.otherwise(holding).missing(holding);
    assertThatThrownBy(() -> crawl(shop(name)))
        .isInstanceOf(CrawlException.class)
        .hasMessageContaining("holding page");
    ReleasedShop.serve(site.missing(request -> TestSite.status(404)));
    assertThat(crawl(shop(name)).xml()).isEqualTo(ReleasedShop.sitemap(name));
  }
}
