package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.redirect;
import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sitewalk.options.Check;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.options.PageRule;
import dev.sitewalk.options.RenderOptions;
import dev.sitewalk.options.SearchEngine;
import dev.sitewalk.options.Seeds;
import dev.sitewalk.options.Split;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.Change;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Explanation;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.result.PageFilter;
import dev.sitewalk.result.PendingUrl;
import dev.sitewalk.result.PublishedSitemap;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Run;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.testing.TestSite;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A site's runs and publications: what is remembered belongs to the right one. */
class RunsTest extends CrawlFixture {
  @AutoClose final TestSite engine = new TestSite().otherwise(request -> status(202));

  @BeforeEach
  void crawledAndSubmitted() {
    home();
    site.leaves(numbered(24))
        .page("/blog/a")
        .on("/0123456789.txt", typed("text/plain", "0123456789"));
    crawl();
    try (StoredSite stored = stored()) {
      assertThat(
              stored
                  .submit(new SearchEngine.IndexNow("0123456789", engine.origin()), http().build())
                  .sent())
          .isEqualTo(26);
      assertThat(stored.pending(SearchEngine.IndexNow.NAME)).isEmpty();
    }
  }

  private void home() {
    site.page(
        "/", Stream.concat(Stream.of("/blog/a"), Stream.of(numbered(24))).toArray(String[]::new));
  }

  private Result crawlBlog() {
    return crawl(
        Crawler.of(options().include("/blog/").build()), folder.resolve("blog/sitemap.xml"));
  }

  @Test
  void aSecondSitemapDisturbsNothing() {
    site.on("/p1", html("rewritten"));
    String before = crawl().xml();
    for (int run = 0; run < 6; run++) {
      clock.advance(Duration.ofDays(1));
      assertThat(crawlBlog().summary().removed()).isZero();
    }
    assertThat(pending()).containsExactly("/p1");
    try (StoredSite stored = stored()) {
      assertThat(stored.sitemaps()).extracting(PublishedSitemap::urls).containsExactly(1, 26);
      assertThat(
              stored
                  .resultFor(site.origin() + "/p1")
                  .page(site.origin() + "/p1")
                  .orElseThrow()
                  .page()
                  .listed())
          .isTrue();
    }
    Result again = crawl();
    assertThat(again.xml()).isEqualTo(before).contains("lastmod");
    assertThat(again.summary().added()).isZero();
  }

  @Test
  void eachSitemapCountsAChangeButEnginesHearOfItOnce() {
    crawlBlog();
    site.on("/blog/a", html("rewritten"));
    assertThat(crawlBlog().summary().changed()).isEqualTo(1);
    try (StoredSite stored = stored()) {
      stored.submit(new SearchEngine.IndexNow("0123456789", engine.origin()), http().build());
    }
    assertThat(crawl().summary().changed()).isEqualTo(1);
    assertThat(pending()).isEmpty();
  }

  @Test
  void onlyTheSiteRemovesAUrlForEngines() {
    site.page("/p0", "/behind").page("/p3", "/orphan").leaves("/behind", "/orphan");
    crawl();
    site.on("/p1", status(410)).on("/p2", html("<meta name=robots content=noindex>"));
    assertThat(crawl(options().exclude("/p0").maxPages(22)).summary().removed()).isGreaterThan(5);
    assertThat(pending()).filteredOn(url -> url.startsWith("-")).containsExactly("-/p1", "-/p2");
    assertThat(pending()).doesNotContain("/p0", "/behind");
    crawl();
    site.page("/p3");
    crawl();
    assertThat(pending()).contains("-/orphan", "/behind");
  }

  @Test
  void aRefusedRunChangesNothing() {
    String before = crawl().xml();
    site.on("/", html("Back soon" + links("/p1"))).on("/p1", status(404));
    assertThat(catchThrowableOfType(CrawlException.class, this::crawl).kind())
        .isEqualTo(CrawlException.Kind.SHRINK_GUARD);
    assertThat(pending()).isEmpty();
    try (StoredSite stored = stored()) {
      assertThat(stored.runs())
          .extracting(Run::outcome)
          .containsExactly(Run.Outcome.REFUSED, Run.Outcome.ACCEPTED, Run.Outcome.ACCEPTED);
      assertThat(stored.latest().summary().listed()).isEqualTo(26);
      assertThat(stored.result(3).orElseThrow().changes(Change.REMOVED)).hasSize(25);
    }
    home();
    site.page("/p1");
    assertThat(crawl().xml()).isEqualTo(before);
    assertThat(pending()).isEmpty();
  }

  /** The site goes down during a crawl, and then comes back as it was. */
  private void failPartWay() {
    AtomicInteger untilDown = new AtomicInteger(5);
    Stream.of(numbered(24))
        .forEach(
            path ->
                site.on(
                    path,
                    request ->
                        untilDown.decrementAndGet() < 0 ? status(502) : html(prose(path + "odd"))));
    assertThatThrownBy(() -> crawl(options().http(http().concurrency(1).build())))
        .hasMessageContaining("went down");
    site.leaves(numbered(24));
  }

  @Test
  void aFailedRunMovesNoDateUnlessItIsResumed() {
    String before = crawl().xml();
    failPartWay();
    clock.advance(Duration.ofDays(2));
    assertThat(crawl().xml()).isEqualTo(before);
    try (StoredSite stored = stored()) {
      assertThat(stored.runs().get(1).outcome()).isEqualTo(Run.Outcome.FAILED);
      assertThat(stored.runs().get(1).problem()).asString().contains("went down");
    }
  }

  @Test
  void theTimeThatARunLayStoppedIsNotTimeThatItTook() {
    crawl();
    failPartWay();
    clock.advance(Duration.ofHours(5));
    crawl();
    try (StoredSite stored = stored()) {
      Run resumed = stored.runs().get(0);
      assertThat(resumed.took())
          .isEqualTo(Duration.between(resumed.began(), resumed.ended()).minusHours(5));
    }
  }

  @Test
  void aFinishedRunReadsTheSameWhileTheNextOneCrawls() {
    List<PageDetails> before;
    try (StoredSite stored = stored()) {
      before = List.copyOf(stored.latest().pages(PageFilter.ALL));
    }
    site.on("/p1", html("<title>Rewritten</title>" + links("/new"))).on("/p2", status(404));
    try (Crawl next = Crawler.of(options().build()).run();
        StoredSite stored = stored()) {
      assertThat(next.result().changes(Change.CHANGED)).hasSize(1);
      assertThat(stored.latest().pages(PageFilter.ALL)).isEqualTo(before);
      assertThat(stored.runs().get(0).outcome()).isEqualTo(Run.Outcome.UNFINISHED);
    }
  }

  @Test
  void aResultIsPagedFilteredAndSearched() {
    site.page("/p1", "/gone", "/über")
        .page("/p2", "/old")
        .on("/old", redirect("/gone"))
        .on("/%C3%BCber", html("<title>Unsere Größen</title>"));
    crawl();
    try (StoredSite stored = stored()) {
      RunResult result = stored.latest();
      Function<List<PageDetails>, List<String>> paths =
          pages ->
              pages.stream().map(each -> each.page().url().replace(site.origin(), "")).toList();
      assertThat(paths.apply(result.pages(PageFilter.LISTED).subList(3, 6)))
          .containsExactly("/p0", "/p1", "/p10");
      for (String search : List.of("über", "UNSERE GRÖ")) {
        assertThat(paths.apply(result.pages(PageFilter.ALL.withSearch(search))))
            .containsExactly("/%C3%BCber");
      }
      assertThat(
              paths.apply(
                  result.pages(PageFilter.leftOut(Set.of(Reason.REDIRECT)).withSearch("OLD"))))
          .containsExactly("/old");
      assertThat(paths.apply(result.changes(Change.CHANGED))).containsExactly("/p1", "/p2");
      assertThat(result.findings(Finding.Kind.BROKEN_LINK))
          .singleElement()
          .satisfies(
              finding -> {
                assertThat(finding.severity()).isEqualTo(Finding.Severity.ERROR);
                assertThat(finding.pages())
                    .containsExactly(site.origin() + "/p1", site.origin() + "/p2");
              });
      assertThat(result.explain(site.origin() + "/blog/b"))
          .isEqualTo(
              new Explanation.NeverMet(
                  site.origin() + "/blog/b", null, false, List.of(site.origin() + "/blog/a")));
    }
  }

  @Test
  void theHistoryOfRunsIsBounded() {
    site.on("/", status(404));
    for (int run = 0; run < 105; run++) {
      assertThatThrownBy(this::crawl).isInstanceOf(CrawlException.class);
    }
    try (StoredSite stored = stored()) {
      assertThat(stored.runs()).hasSize(101);
      assertThat(stored.latest().run().listed()).isEqualTo(26);
    }
  }

  @Test
  void twoProjectsOnOneAddressAreTwoSites() {
    for (String name : List.of("a", "b", "a")) {
      site.on("/", html(prose(name)));
      assertThat(
              crawl(
                      Crawler.of(options().publicUrl("https://" + name + ".test").build()),
                      folder.resolve(name + "/sitemap.xml"))
                  .xml())
          .doesNotContain("lastmod");
    }
    try (StoredSite b = StoredSite.open(folder.resolve("state"), "b.test")) {
      assertThat(b.pending(SearchEngine.IndexNow.NAME))
          .containsExactly(new PendingUrl("https://b.test/", false));
    }
    assertThatThrownBy(this::stored)
        .hasMessageContaining("several sites (https://a.test/, https://b.test/)");
  }

  @Test
  void aSiteThatIsOnlyLinkedToIsNotRemembered() {
    site.page("/p1", "https://other.test/");
    crawl();
    assertThat(
            catchThrowableOfType(
                    CrawlException.class,
                    () -> StoredSite.open(folder.resolve("state"), "other.test").close())
                .kind())
        .isEqualTo(CrawlException.Kind.UNKNOWN_SITE);
    try (StoredSite linking = StoredSite.openNearest(folder.resolve("state"), "other.test")) {
      assertThat(linking.latest().inlinks("other.test")).hasSize(1);
    }
  }

  @Test
  void optionsAreCopiedWhole() {
    CrawlOptions options =
        CrawlOptions.from("https://me:pw@a.test/x/")
            .strategy(Strategy.DFS)
            .maxPages(5)
            .maxDepth(2)
            .maxTime(Duration.ofHours(1))
            .include("/i")
            .exclude("/e")
            .unlist("/u")
            .stripParam("s")
            .keepParam("k")
            .content("main")
            .ignoreContent("nav")
            .rule(new PageRule("/", 0.5, null))
            .publicUrl("https://b.test/")
            .seeds(Seeds.NONE.withSitemaps(List.of("auto")))
            .extensions(Extensions.of(Extension.NEWS))
            .render(RenderOptions.DEFAULT)
            .ignoreRobots(true)
            .detectTraps(false)
            .followNofollow(true)
            .check(Check.IMAGES)
            .split(Split.SECTION)
            .priorities(false)
            .addSitemap("https://b.test/f.xml")
            .state(folder)
            .fresh(true)
            .adaptive(true)
            .force(true)
            .clock(clock)
            .timer(clock)
            .http(http().build())
            .build();
    assertThat(options.toBuilder().build()).usingRecursiveComparison().isEqualTo(options);
  }
}
