package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Reason;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pages that say "not found" with a 200, and real pages that look like them. */
class Soft404Test extends CrawlFixture {
  private static final String[] GONE = {
    "/old-offer", "/strony", "/shop/caf%C3%A9.html", "/item?n=7"
  };

  private final Random random = new Random(1);

  private static String name(RecordedRequest request) {
    return request
        .getUrl()
        .pathSegments()
        .get(request.getUrl().pathSize() - 1)
        .replaceFirst("\\.html$", "")
        .replace('-', ' ');
  }

  static Stream<BiFunction<RecordedRequest, Random, String>> notFoundPages() {
    return Stream.of(
        (request, random) -> "<h1>Tej strony nie ma</h1>",
        (request, random) ->
            "<h1>Oops</h1><p>No such page, sorry. Made in " + random.nextInt(999) + " ms.",
        (request, random) ->
            "<title>404: "
                + request.getTarget()
                + "</title><h1>Tej strony nie ma</h1><p>Adres "
                + request.getTarget()
                + " nie istnieje.</p>",
        (request, random) ->
            "<h1>页面不存在</h1><p>找不到"
                + name(request)
                + "。请求ID:"
                + Long.toHexString(random.nextLong())
                + "</p><script src=/stats.js></script>",
        (request, random) ->
            "<div><h2>Rien ici</h2>"
                + prose("theme")
                + prose(random.nextLong())
                + "<ul>"
                + links(
                    random
                        .ints(3, 0, 1000)
                        .mapToObj(i -> "/a#" + i)
                        .map(href -> href.replace("#", "?n="))
                        .toArray(String[]::new))
                + "</ul></div>");
  }

  @ParameterizedTest
  @MethodSource("notFoundPages")
  void areLeftOutAndReportedAsBrokenLinks(BiFunction<RecordedRequest, Random, String> body) {
    site.page("/", Stream.concat(Stream.of("/a", "/404"), Stream.of(GONE)).toArray(String[]::new))
        .page("/a")
        .on("/404", html("<h1>Tej strony nie ma</h1>" + prose("what that message means")))
        .missing(request -> html(body.apply(request, random)));
    try (Crawl crawl = Crawler.of(options().build()).run()) {
      assertThat(crawl.summary().leftOut()).isEqualTo(Map.of(Reason.SOFT_404, GONE.length));
      assertThat(crawl.result().findings(Finding.Kind.BROKEN_LINK)).hasSize(GONE.length);
    }
  }

  @Test
  void soIsThePageThatMadeUpAddressesAreSentTo() {
    site.page("/", "/a", "/old")
        .page("/a")
        .page("/oops")
        .missing(request -> status(302, "Location: /oops"));
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", "/a");
    assertThat(result.reason("/oops")).isEqualTo(Reason.SOFT_404);
  }

  @Test
  void unlessItsNeighbourLinksBackToIt() {
    site.page("/", "/earlier")
        .page("/latest", "/earlier")
        .page("/earlier", "/latest")
        .missing(request -> status(302, "Location: /latest"));
    assertThat(crawl().listed()).hasSize(3);
  }

  @Test
  void unlessItIsTheStartPageOrLinkedFromThereOrFromThreeOthers() {
    site.page("/", "/a", "/b", "/blog").leaves("/blog", "/shop");
    site.page("/a", "/shop", "/c").page("/b", "/shop").page("/c", "/shop");
    for (String target : List.of("/", "/blog", "/shop")) {
      site.missing(request -> status(302, "Location: " + target));
      assertThat(crawl().listed()).hasSize(6);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "/shop, Shop, 5, 0, true",
    "/shop, Shop, 0, 3, true",
    "/oops, Error 404, 5, 3, false",
    "/error-404, Oops, 5, 3, false"
  })
  void oneLinkIsEnoughUnlessTheTargetSays404(
      String target, String heading, int paragraphs, int items, boolean real) {
    site.page("/", "/a")
        .page("/a", target)
        .on(
            target,
            html("<h1>" + heading + "</h1>" + prose(1).repeat(paragraphs) + links(numbered(items))))
        .leaves(numbered(items))
        .missing(request -> status(302, "Location: " + target));
    assertThat(crawl().reason(target)).isEqualTo(real ? null : Reason.SOFT_404);
  }

  @ParameterizedTest
  @CsvSource({
    "/404.html, false",
    "/de/404/, false",
    "/site/Page-Not-Found, false",
    "/ErrorPage.aspx, false",
    "/post/404, true",
    "/error-handling, true"
  })
  void anErrorPagesAddressOutweighsALinkFromTheStartPage(String target, boolean real) {
    site.page("/", target).page(target).missing(request -> status(302, "Location: " + target));
    assertThat(crawl().reason(target)).isEqualTo(real ? null : Reason.SOFT_404);
  }

  @Test
  void aLongMessageIsNotMadeRealByALinkFromItsTranslation() {
    site.page("/", "/old")
        .on("/sorry", html(prose("en").repeat(5) + links("/de/sorry")))
        .on("/de/sorry", html(prose("de").repeat(5) + links("/sorry")))
        .missing(request -> status(302, "Location: /sorry"));
    assertThat(crawl().reason("/sorry")).isEqualTo(Reason.SOFT_404);
  }

  /** Three teasers that an address always gets. Two addresses share the first. */
  private static String teasers(RecordedRequest request) {
    int pick = Math.floorMod(request.getTarget().hashCode(), 997);
    return IntStream.of(0, 1 + pick, 1000 + pick)
        .mapToObj(n -> "<article><h2>" + links("/a/" + n) + "</h2>" + prose(n) + "</article>")
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<h1>Our picks for %s</h1><p>By price",
        "<h1>Our shop</h1>",
        "<h1>Our shop</h1>%2$s",
        "<h1>Our shop</h1>%2$s%2$s"
      })
  void butTheyMakeAPageWithNoMessageOrWithItsOwnHeadingOrProse(String form) {
    site.page("/", "/tea", "/cups")
        .missing(
            request ->
                html(form.formatted(name(request), prose(request.getTarget())) + teasers(request)));
    assertThat(crawl(options().exclude("/a/")).listed()).hasSize(3);
  }

  @Test
  void aCategoryThatAddsItsNameToTheFallbacksHeadingIsAPage() {
    String form = "<h1>Shop%s</h1><p>By price</p>";
    site.page("/", "/tea", "/gone")
        .on("/tea", request -> html(form.formatted(" Tea") + teasers(request)))
        .missing(request -> html(form.formatted("") + teasers(request)));
    assertThat(crawl(options().exclude("/a/")).listed()).contains("/", "/tea");
  }

  @ParameterizedTest
  @ValueSource(strings = {"<link rel=canonical href=/docs/first-steps>", "<h1>First steps</h1>"})
  void aRealPageAsAFallbackIsListedAtItsOwnAddress(String name) {
    MockResponse first = html(name + prose("first"));
    site.page("/", "/docs/first-steps", "/docs/removed")
        .on("/docs/first-steps", first)
        .missing(request -> first);
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", "/docs/first-steps");
    assertThat(result.reason("/docs/removed")).isEqualTo(Reason.SOFT_404);
  }

  @Test
  void anotherDaysTimetableIsNotTodays() {
    String form = "<p>Sunrise 07:%d, sunset 16:%d. It is now 12:%d.";
    site.page("/", "/tomorrow", "/gone")
        .on("/tomorrow", html(form.formatted(11, 49, 30)))
        .on("/gone", html(form.formatted(10, 50, 31)))
        .missing(request -> html(form.formatted(10, 50, 30)));
    assertThat(crawl().listed()).containsExactly("/", "/tomorrow");
  }

  @Test
  void theStartPageAsAFallbackIsListedOnce() {
    MockResponse home = html("Welcome" + links("/a", "/removed/", "/index.html"));
    Result result = crawl(options(site.on("/", home).page("/a").missing(request -> home).origin()));
    assertThat(result.listed()).containsExactly("/", "/a");
    assertThat(List.of(result.reason("/removed/"), result.reason("/index.html")))
        .containsExactly(Reason.SOFT_404, Reason.DUPLICATE);
  }

  @Test
  void aSiteThatMakesAPageOfAnyAddressLosesNone() {
    site.page("/", numbered(9))
        .missing(request -> html("<h1>Our shop</h1>" + prose(request.getTarget())));
    assertThat(crawl().listed()).hasSize(10);
  }

  @Test
  void aSectionThatIsClosedAsAWholeLosesNoPage() {
    String[] shop = {"/shop/tea", "/shop/cups", "/shop/pots"};
    site.page("/", shop).leaves(shop);
    crawl();
    Stream.of(shop).forEach(site::remove);
    site.missing(
        request ->
            request.getTarget().startsWith("/shop/") ? html("<h1>Back soon</h1>") : status(404));
    assertThat(crawl().listed()).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Lighthouse", "Harbour"})
  void aSectionThatFallsBackOnItsFirstPhotoLosesNone(String second) {
    MockResponse photo = html("<h1>Harbour</h1><img src=/1.jpg>");
    site.page("/", "/photos/1", "/photos/2", "/photos/99", "/photos/about")
        .page("/photos/about")
        .on("/photos/2", html("<h1>" + second + "</h1><img src=/2.jpg>"))
        .on("/photos/1", photo)
        .missing(request -> request.getTarget().startsWith("/photos/") ? photo : status(404));
    assertThat(crawl().listed()).contains("/photos/1", "/photos/2");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSectionThatFallsBackOnItsShortIntroductionLosesNone(boolean withDeadLink) {
    String[] chapters = {"/docs/a", "/docs/b", "/docs/c"};
    MockResponse intro =
        html("<h1>Welcome to the manual</h1>" + (withDeadLink ? links(chapters) : ""));
    site.page("/", "/docs/intro", withDeadLink ? "/docs/removed" : "/all")
        .page("/all", chapters)
        .leaves(chapters)
        .missing(request -> request.getTarget().startsWith("/docs/") ? intro : status(404));
    assertThat(crawl().listed())
        .contains("/docs/intro")
        .contains(chapters)
        .doesNotContain("/docs/removed");
  }

  @Test
  void theItemsOfARandomStartPageHavePagesOfTheirOwn() {
    AtomicInteger turn = new AtomicInteger();
    IntFunction<MockResponse> proverb =
        n -> html("<h1>Proverbs</h1>" + prose(n % 12) + links("/all"));
    site.on("/", request -> proverb.apply(turn.incrementAndGet()))
        .page(
            "/all",
            Stream.concat(Stream.of(numbered(12)), Stream.of("/gone")).toArray(String[]::new))
        .missing(request -> proverb.apply(turn.incrementAndGet()));
    IntStream.range(0, 12).forEach(n -> site.on("/p" + n, proverb.apply(n)));
    for (int run = 0; run < 3; run++) {
      Result result = crawl();
      assertThat(result.listed()).hasSize(14);
      assertThat(result.reason("/gone")).isEqualTo(Reason.SOFT_404);
    }
    assertThat(site.asked()).as("a known page is loaded once").containsOnlyOnce("/p5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"<p>Reload for another.<img src=/%s.jpg>", "<h1>Word</h1><p>Today, %s"})
  void soDoThoseOfARandomFallbackThoughItsFirstPicksAgree(String form) {
    List<String> items = List.of("tea", "rain", "salt", "moon", "oak");
    AtomicInteger turn = new AtomicInteger(-2);
    site.page("/", Stream.concat(Stream.of(numbered(5)), Stream.of("/gone")).toArray(String[]::new))
        .missing(
            request -> html(form.formatted(items.get(Math.max(0, turn.getAndIncrement()) % 5))));
    IntStream.range(0, 5).forEach(n -> site.on("/p" + n, html(form.formatted(items.get(n)))));
    Result result = crawl();
    assertThat(result.listed()).hasSize(6);
    assertThat(result.reason("/gone")).isEqualTo(Reason.SOFT_404);
  }

  @Test
  void aCategoryKeepsItsProductsWhereTheFallbackPicksOthers() {
    AtomicInteger turn = new AtomicInteger(2);
    IntFunction<MockResponse> list = n -> html("<h1>Shop</h1>" + links("/a/" + n, "/a/" + n + "b"));
    site.page("/", "/tea", "/cups", "/gone")
        .on("/tea", list.apply(0))
        .on("/cups", list.apply(1))
        .missing(request -> list.apply(turn.incrementAndGet()));
    assertThat(crawl(options().exclude("/a/")).listed()).containsExactly("/", "/cups", "/tea");
  }

  @Test
  void aDeadLinkMayGetARandomItemWithItsOwnTitle() {
    List<String> items = List.of("tea", "rain", "salt", "moon", "oak");
    IntFunction<MockResponse> item =
        n ->
            html(
                "<title>On "
                    + items.get(n % 5)
                    + "</title>"
                    + prose(n % 5).repeat(1 + n % 5)
                    + "<!--"
                    + random.nextLong()
                    + "-->");
    AtomicInteger turn = new AtomicInteger();
    site.page("/", Stream.concat(Stream.of(numbered(5)), Stream.of("/gone")).toArray(String[]::new))
        .missing(request -> item.apply(turn.incrementAndGet()));
    IntStream.range(0, 5).forEach(n -> site.on("/p" + n, request -> item.apply(n)));
    for (int run = 0; run < 2; run++) {
      Result result = crawl();
      assertThat(result.listed()).hasSize(6);
      assertThat(result.reason("/gone")).isEqualTo(Reason.SOFT_404);
    }
    assertThat(site.asked()).as("a known page is loaded once").containsOnlyOnce("/p3");

    site.page("/", numbered(3)).remove("/p3");
    site.missing(request -> item.apply(turn.incrementAndGet() % 3));
    Result result = crawl();
    assertThat(List.of(result.reason("/p3"), result.reason("/p4")))
        .containsExactly(Reason.SOFT_404, Reason.UNLINKED);
  }

  @Test
  void anItemWhoseFurtherLoadsFailIsListed() {
    AtomicInteger turn = new AtomicInteger();
    site.page("/", "/p0")
        .on("/p0", html("<h1>Proverbs</h1>" + prose(0)), status(500))
        .missing(request -> html("<h1>Proverbs</h1>" + prose(turn.incrementAndGet())));
    assertThat(crawl().listed()).contains("/p0");
  }

  @ParameterizedTest
  @CsvSource({
    "Sunrise on 2026-12-30, /sun/2026-12-30, /sun/2026-12-03",
    "Sunrise on 30/12/2026, /sun/2026/12/30/, /sun/2025/12/30/",
    "Sunrise on 30 December 2026, /sun?day=2026-12-30, /sun?day=2026-03-30",
    "Issue 20 of the Gazette, /issue/20, /article/20",
    "#12: Tea time, /comic/12, /comic/13",
    "Tea time, /comic/12-tea-time, /comic/12-coffee",
    "Error 404, /, /error/404"
  })
  void aFallbackBelongsAtTheAddressWithItsDateOrNumber(String heading, String own, String other) {
    site.page("/", own, other).missing(request -> html("<h1>" + heading + "</h1>" + prose(1)));
    Result result = crawl();
    assertThat(result.listed()).contains(own);
    assertThat(result.reason(other)).isIn(Reason.SOFT_404, Reason.DUPLICATE);
  }

  @Test
  void theErrorPageIsOneUnderItsOwnAddressToo() {
    String error =
        "<title>Lost</title><link rel=canonical href=/404.html><h1>Lost?</h1><p>Try the search.";
    site.page("/", "/a", "/404.html")
        .page("/a")
        .on("/404.html", html(error))
        .missing(request -> html(error).newBuilder().code(404).build());
    assertThat(crawl().reason("/404.html")).isEqualTo(Reason.SOFT_404);
  }

  @Test
  void butTheStartPageThatComesWithA404StaysListed() {
    MockResponse home = html("<h1>Welcome</h1>" + links("/a"));
    site.on("/", home).page("/a").missing(request -> home.newBuilder().code(404).build());
    assertThat(crawl().listed()).containsExactly("/", "/a");
  }

  @Test
  void aScriptShellIsNotJudged() {
    site.page("/", "/a", "/b")
        .missing(
            request ->
                html(
                    "<nav>"
                        + links("/")
                        + "</nav><div id=root></div><script src=/app.js></script>"));
    Result result = crawl();
    assertThat(result.listed()).hasSize(3);
    assertThat(result.warnings()).contains("can be detected only with render");
  }

  @Test
  void theProbeObeysRobotsTxtAndPatternsAndCostsNoBudget() {
    site.page("/", "/blog/gone").missing(request -> html("<h1>Not here</h1>"));
    assertThat(crawl(options().include("/blog/").include("/$").maxPages(2)).reason("/blog/gone"))
        .isEqualTo(Reason.SOFT_404);
    site.robots("User-agent: *\nDisallow: /site");
    crawl();
    assertThat(site.probes()).isZero();
  }

  @Test
  void aProbeThatFailsTeachesNothingAndFailsNothing() {
    site.page("/").missing(request -> status(503, "Retry-After: 600"));
    assertThat(crawl().summary().failed()).isZero();
    assertThat(notices).isEmpty();
  }

  @Test
  void aPageThatComesBackKeepsItsDate() {
    MockResponse page = html("tea", "Last-Modified: Mon, 01 Jan 2024 10:00:00 GMT");
    site.page("/", "/a").on("/a", page).missing(request -> html("<h1>Not here</h1>"));
    String before = crawl().xml();
    site.remove("/a");
    assertThat(crawl().reason("/a")).isEqualTo(Reason.SOFT_404);
    assertThat(site.probes()).isEqualTo(1);
    site.on("/a", page);
    assertThat(crawl().xml()).isEqualTo(before);
  }

  @Test
  void aPageWithWordsWhereTheErrorPageHasItsClockIsListed() {
    String frame = "<title>Shop</title><h1>Notice</h1><p class=note>%s</p>";
    site.page("/", "/open", "/gone")
        .on("/open", html(frame.formatted("Open on Sundays")))
        .missing(request -> html(frame.formatted("Request " + random.nextInt(999))));
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", "/open");
    assertThat(result.reason("/gone")).isEqualTo(Reason.SOFT_404);
  }

  /** A wiki that offers to write any page that it lacks. */
  @Test
  void anEmptyFormWithAScriptIsAMessageAndNoShell() {
    site.page("/", "/tea", "/coffee")
        .leaves("/tea")
        .missing(
            request ->
                html(
                    "<title>"
                        + name(request)
                        + "</title><nav><a href=/>Home</a></nav><form method=POST><textarea></textarea><input type=submit value=Save></form><script>document.forms[0][0].focus()</script>"));
    assertThat(crawl().pages().get("/coffee").reason()).isEqualTo(Reason.SOFT_404);
  }
}
