package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.Change;
import dev.sitewalk.result.PageFilter;
import dev.sitewalk.result.Reason;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecrawlTest extends CrawlFixture {
  private static final String JANUARY = "Last-Modified: Mon, 01 Jan 2024 10:00:00 GMT";
  private static final String JUNE = "Last-Modified: Sat, 01 Jun 2024 10:00:00 GMT";

  private Result crawlAfterDays(int days, CrawlOptions.Builder options) {
    clock.advance(Duration.ofDays(days));
    return crawl(options);
  }

  @Test
  void anUnchangedSiteCostsNoBodyAndChangesNoFile() {
    site.tagged("/", links("/a"))
        .tagged("/a", links("/b"))
        .on(
            "/b",
            request ->
                request.getHeaders().get("If-Modified-Since") == null
                    ? html("b", JANUARY)
                    : status(304));
    crawl();
    Result again = crawl();
    assertThat(site.bodies()).isZero();
    assertThat(site.asked()).hasSize(3);
    assertThat(site.probes()).isEqualTo(1);
    assertThat(again.listed()).containsExactly("/", "/a", "/b");
    assertThat(again.publication().changed()).isFalse();
  }

  @Test
  void theSameBytesUnderOtherHeadersAreReadAgain() {
    site.page("/", links("/a", "/b", "/c")).leaves("/d");
    site.on("/a", request -> html("a", "X-Robots-Tag: noindex"))
        .on("/b", request -> html("b", "Refresh: 0; url=/d"))
        .on("/c", request -> html("c"));
    assertThat(crawl().listed()).containsExactly("/", "/c", "/d");
    assertThat(crawl().listed()).containsExactly("/", "/c", "/d");

    site.on("/a", request -> html("a"))
        .on("/b", request -> html("b"))
        .on("/c", request -> html("c", "Link: </a>; rel=canonical"));
    assertThat(crawl().listed()).containsExactly("/", "/a", "/b");
  }

  @Test
  void theHeadersOfA304ReplaceTheStoredOnes() {
    site.tagged("/", links("/a", "/b")).tagged("/a", "a").tagged("/b", "b").page("/c");
    crawl();
    site.tagged("/a", "a", "X-Robots-Tag: noindex").tagged("/b", "b", "Link: </c>; rel=canonical");
    assertThat(crawl().listed()).containsExactly("/", "/c");
  }

  @Test
  void otherSettingsReadAnUnchangedPageAgainWithoutDatingIt() {
    site.tagged("/", links("/a?sort=up")).leaves("/a", "/a?sort=up");
    crawl(options().stripParam("sort"));
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", "/a?sort=up");
    assertThat(result.lastmod("/")).isNull();
  }

  @Test
  void tellsAddedChangedAndRemoved() {
    site.page("/", "/a", "/b").page("/a", "/lost").leaves("/b", "/lost");
    crawl();
    site.page("/a", "/new").on("/b", status(410)).page("/new");
    Result result = crawl();
    assertThat(
            Stream.of("/", "/a", "/b", "/lost", "/new")
                .map(path -> result.pages().get(path).change()))
        .containsExactly(null, Change.CHANGED, Change.REMOVED, Change.REMOVED, Change.ADDED);
    assertThat(result.reason("/lost")).isEqualTo(Reason.UNLINKED);
    assertThat(crawl().pages().values()).allMatch(page -> page.change() == null);
  }

  @Test
  void lastmodMovesOnlyWithContent() {
    site.page("/", "/same", "/dated", "/stuck")
        .on("/same", html("text<footer>1</footer>", JANUARY), html("text<footer>2</footer>", JUNE))
        .on("/dated", html("one", JANUARY), html("two", JUNE))
        .on("/stuck", html("three", JUNE), html("four", JUNE));
    crawl();
    for (int round = 0; round < 2; round++) {
      assertThat(
              Stream.of("/", "/same", "/dated", "/stuck")
                  .map(crawlAfterDays(1, options())::lastmod))
          .containsExactly(
              null, "2024-01-01T10:00:00Z", "2024-06-01T10:00:00Z", "2025-01-02T00:00:00Z");
    }
  }

  @Test
  void aRedeployedDocumentOfTheSameSizeKeepsItsDate() {
    site.page("/", "/a.pdf")
        .on(
            "/a.pdf",
            typed("application/pdf", "v1", JANUARY, "ETag: \"659-2\""),
            typed("application/pdf", "v1", JUNE, "ETag: \"665-2\""),
            typed("application/pdf", "v1.1", JUNE, "ETag: \"665-4\""));
    assertThat(
            Stream.of(crawl(), crawl(), crawl())
                .map(result -> result.lastmod("/a.pdf").substring(0, 7)))
        .containsExactly("2024-01", "2024-01", "2024-06");
  }

  @ParameterizedTest
  @ValueSource(ints = {500, 403})
  void aFailingPageKeepsItsFactsForAWeek(int status) {
    site.page("/", "/hub").page("/hub", "/a").page("/a");
    crawl();
    site.on("/hub", status(status));
    assertThat(crawlAfterDays(30, options()).listed()).containsExactly("/", "/a", "/hub");
    assertThat(crawlAfterDays(6, options()).summary().failed()).isEqualTo(1);
    assertThat(crawlAfterDays(2, options()).listed()).containsExactly("/");
  }

  @Test
  void pagesThatTimeDidNotReachKeepTheirFactsAndComeNext() {
    site.page("/", numbered(30))
        .otherwise(
            request -> {
              clock.advance(Duration.ofSeconds(1));
              return html(prose(request.getTarget()));
            });
    String whole = crawl().xml();
    CrawlOptions.Builder tenSeconds =
        options().maxTime(Duration.ofSeconds(10)).http(http().concurrency(1).build());
    assertThat(crawl(tenSeconds).xml()).isEqualTo(whole);
    assertThat(site.asked()).hasSize(11);
    crawl(tenSeconds);
    assertThat(site.asked()).contains("/p15").doesNotContain("/p5");
  }

  @Test
  void timeLimitedRunsFarApartTakeTheLongestUncheckedFirst() {
    site.page("/", numbered(25))
        .otherwise(
            request -> {
              clock.advance(Duration.ofSeconds(1));
              return html(prose(request.getTarget()));
            });
    crawl();
    CrawlOptions.Builder tenSeconds =
        options().maxTime(Duration.ofSeconds(10)).http(http().concurrency(1).build());
    List<String> asked = new ArrayList<>();
    for (int week = 0; week < 5; week++) {
      crawlAfterDays(7, tenSeconds);
      asked.addAll(site.asked());
    }
    asked.removeIf("/"::equals);
    assertThat(asked.subList(0, 25)).doesNotHaveDuplicates();
    assertThat(asked).hasSize(50).contains(numbered(25));
    assertThat(asked.subList(25, 35)).containsExactly(numbered(10));
  }

  @Test
  void aPageThatUsesUpTheTimeDoesNotFreezeTheRest() {
    site.page("/", "/a", "/hangs")
        .page("/a")
        .on(
            "/hangs",
            request -> {
              clock.advance(Duration.ofMinutes(5));
              return new MockResponse.Builder()
                  .onResponseStart(SocketEffect.Stall.INSTANCE)
                  .build();
            });
    CrawlOptions.Builder oneMinute =
        options().maxTime(Duration.ofMinutes(1)).http(http().concurrency(1).build());
    assertThat(crawl(oneMinute).listed()).containsExactly("/", "/a");
    site.on("/a", status(410));
    assertThat(crawl(oneMinute).listed()).containsExactly("/");
  }

  @Test
  void aHeaderThatIsTakenAwayIsNoticedWithinADay() {
    site.tagged("/", links("/a")).tagged("/a", "a", "X-Robots-Tag: noindex");
    crawl();
    site.tagged("/a", "a");
    assertThat(crawl().listed()).containsExactly("/");
    assertThat(crawlAfterDays(1, options()).listed()).containsExactly("/", "/a");
  }

  @Test
  void aPageThatComesBackUnchangedKeepsItsDate() {
    site.page("/", "/a")
        .page("/maintenance")
        .on(
            "/a",
            html("a", JANUARY),
            TestSite.redirect("/maintenance"),
            status(404),
            html("a", JUNE));
    assertThat(Stream.of(crawl(), crawl(), crawl(), crawl()).map(result -> result.lastmod("/a")))
        .containsExactly("2024-01-01T10:00:00Z", null, null, "2024-01-01T10:00:00Z");
  }

  @Test
  void learnsChangefreqAndRevisitsAccordingly() {
    site.page("/", "/news", "/about")
        .page("/about")
        .on("/news", request -> html(prose(clock.instant())));
    assertThat(crawl().xml()).doesNotContain("changefreq");
    List<String> asked = new ArrayList<>();
    String xml = "";
    for (int day = 0; day < 40; day++) {
      xml = crawlAfterDays(1, options().adaptive(true)).xml();
      asked.addAll(site.asked());
    }
    assertThat(xml).containsPattern("/news</loc>.*daily").containsPattern("/about</loc>.*monthly");
    assertThat(Collections.frequency(asked, "/news")).as("with a second load").isEqualTo(80);
    assertThat(Collections.frequency(asked, "/about")).isBetween(3, 15);
  }

  @Test
  void aPageThatARunLeftOutKeepsTheLinksOfItsLastVisit() {
    site.page("/", "/a", "/b").leaves("/a").tagged("/b", "b");
    crawl(options().audit(true));
    site.tagged("/b", links("https://elsewhere.test/new"));
    crawl();
    crawl(options().exclude("/b"));
    assertThat(crawl().listed()).containsExactly("/", "/a", "/b");
  }

  @Test
  void anOlderResultStillSaysWhyAPageLeft() {
    site.page("/", "/a", "/b").leaves("/a", "/b");
    crawl();
    site.remove("/b").page("/", "/a");
    crawl(options().audit(true));
    for (int run = 0; run < 5; run++) {
      crawl();
    }
    try (StoredSite stored = Crawler.of(options().build()).storedSite()) {
      assertThat(stored.result(2).orElseThrow().changes(Change.REMOVED))
          .singleElement()
          .asString()
          .contains("404");
    }
  }

  @Test
  void aQueryMayRunInsideAnother() {
    site.page("/", "/a", "/b").leaves("/a", "/b");
    crawl();
    try (StoredSite stored = Crawler.of(options().build()).storedSite()) {
      RunResult result = stored.latest();
      List<String> pairs = new ArrayList<>();
      result.forEachPage(
          PageFilter.LISTED,
          outer -> result.forEachPage(PageFilter.LISTED, inner -> pairs.add(outer + " " + inner)));
      assertThat(pairs).hasSize(9);
    }
  }

  @Test
  void stateDoesNotGrowWithTheNumberOfRuns() throws IOException {
    site.otherwise(
        request ->
            html(
                prose(request.getTarget())
                    + links(
                        IntStream.range(0, 15)
                            .mapToObj(i -> "/" + clock.millis() + "-" + i + "x".repeat(500))
                            .toArray(String[]::new))));
    Path database = database();
    long[] sizes = new long[40];
    for (int round = 0; round < sizes.length; round++) {
      clock.advance(Duration.ofDays(1));
      try (Crawl crawl = Crawler.of(options().build()).run()) {
        crawl.forceSitemap(SitemapOptions.at(sitemap()));
      }
      sizes[round] = Files.size(database);
    }
    assertThat(sizes[39]).isLessThan(sizes[12] * 5 / 4);
  }

  @Test
  void aDateFromAClockThatWasAheadDoesNotStay() {
    site.page("/", "/a").page("/a");
    crawl();
    site.tagged("/a", "edited");
    assertThat(crawlAfterDays(3650, options()).lastmod("/a")).startsWith("2034");
    assertThat(crawlAfterDays(-3649, options().adaptive(true)).lastmod("/a"))
        .isEqualTo("2025-01-02T00:00:00Z");
    site.tagged("/a", "edited again");
    crawlAfterDays(1, options().adaptive(true));
    assertThat(crawlAfterDays(1, options().adaptive(true)).lastmod("/a"))
        .isBetween("2025-01-03", "2025-01-05");
  }

  @Test
  void aClockThatIsBehindTheServersSpoilsNoDate() {
    site.on("/", html("text", JUNE, "Date: Wed, 01 Jan 2025 00:00:00 GMT"));
    String before = crawl().xml();
    assertThat(crawlAfterDays(-7300, options()).xml()).isEqualTo(before).contains("2024-06-01");
  }

  @Test
  void a304ThatIsOlderThanTheStoredPageIsNotBelieved() {
    site.page("/", "/a").on("/a", html("<title>Back soon</title>", JUNE));
    crawl();
    site.on(
        "/a",
        request ->
            request.getHeaders().get("If-Modified-Since") != null
                ? status(304, JANUARY)
                : html("<title>Tea</title>", JANUARY));
    assertThat(crawl().pages().get("/a").title()).isEqualTo("Tea");
  }

  @Test
  void aPageThatLostMostOfItsLinksIsDownloadedUntilTheyAreBack() {
    Function<String, Function<RecordedRequest, MockResponse>> always304 =
        body ->
            request ->
                request.getHeaders().get("If-None-Match") != null
                    ? status(304)
                    : html(body, "ETag: \"1\"");
    site.page("/", "/hub", "/b", "/c").page("/hub", "/a").leaves("/a", "/b", "/c");
    crawl();
    site.on("/hub", always304.apply("Back soon"));
    crawlAfterDays(1, options());
    crawlAfterDays(1, options());
    site.on("/hub", always304.apply(links("/a")));
    assertThat(crawlAfterDays(20, options()).listed()).contains("/a");
  }

  @Test
  void aBodyThatMayBeCutShortIsNeitherKeptByA304NorReplacesAWholeOne() {
    String whole = "<html><body>Hub" + links("/a") + "</body></html>";
    MockResponse cut =
        html(whole.substring(0, 15), "ETag: \"" + whole.hashCode() + "\"")
            .newBuilder()
            .removeHeader("Content-Length")
            .onResponseEnd(SocketEffect.ShutdownConnection.INSTANCE)
            .build();
    site.page("/", "/hub").on("/hub", cut).page("/a");
    assertThat(crawl().listed()).doesNotContain("/a");
    site.tagged("/hub", whole);
    String before = crawl().xml();
    site.on("/hub", cut);
    assertThat(crawl().xml()).isEqualTo(before).contains("/a<");
  }

  @Test
  void everyPageIsDownloadedOnceIn30Days() {
    site.tagged("/", "text");
    crawl();
    crawlAfterDays(29, options());
    assertThat(site.bodies()).isZero();
    crawlAfterDays(1, options());
    assertThat(site.bodies()).isEqualTo(1);
  }
}
