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
import static org.assertj.core.api.Assertions.tuple;

import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Seeds;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Summary;
import dev.sitewalk.result.Wall;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Answers that are not the page, and real changes that look like them. */
class WallsTest extends CrawlFixture {
  private static final String[] PAGES =
      Stream.of(
              "amber birch cedar delta ember fjord grove heath inlet jetty knoll larch marsh north otter pearl"
                  .split(" ", -1))
          .map(word -> "/" + word + "-tea")
          .toArray(String[]::new);
  private static final AtomicInteger REQUESTS = new AtomicInteger();
  private static final MockResponse HOLDING =
      html(
          "<title>Wartung</title><h1>Wir sind bald zurück</h1>",
          "Last-Modified: Sat, 01 Jun 2024 10:00:00 GMT");

  record Disguise(String name, Wall.Kind kind, Function<RecordedRequest, MockResponse> reply) {
    @Override
    public String toString() {
      return name;
    }
  }

  static List<Disguise> disguises() {
    return List.of(
        new Disguise("202", Wall.Kind.REFUSAL, request -> status(202)),
        new Disguise("463", Wall.Kind.REFUSAL, request -> status(463)),
        new Disguise(
            "challenge",
            Wall.Kind.CHALLENGE,
            request -> html("One moment", "cf-mitigated: challenge")),
        new Disguise("holding page", Wall.Kind.HOLDING_PAGE, request -> HOLDING),
        new Disguise("empty", Wall.Kind.HOLDING_PAGE, request -> html("")),
        new Disguise(
            "in the theme",
            Wall.Kind.HOLDING_PAGE,
            request ->
                html(
                    "<title>"
                        + request.getTarget()
                        + "</title><div>Tea shop"
                        + links("/")
                        + "</div><p>Страница "
                        + request.getTarget()
                        + " закрыта. Ray "
                        + UUID.randomUUID()
                        + "</p>")),
        new Disguise(
            "named in words",
            Wall.Kind.HOLDING_PAGE,
            request ->
                html("<h1>" + request.getTarget().replaceAll("[/-]", " ") + "</h1><p>维护中</p>")),
        new Disguise(
            "counted",
            Wall.Kind.HOLDING_PAGE,
            request ->
                html(
                    "<p>You are number "
                        + REQUESTS.incrementAndGet() % 9999
                        + " in the queue</p>")),
        new Disguise(
            "detour",
            Wall.Kind.DETOUR,
            request ->
                status(307, "Location: https://queue.test/wait?back=" + request.getTarget())),
        new Disguise(
            "to a new page", Wall.Kind.DETOUR, request -> status(302, "Location: /closed")));
  }

  @BeforeEach
  void healthy() {
    site.tagged("/", prose("/") + links(PAGES))
        .on("/closed", HOLDING)
        .missing(request -> status(404));
    Stream.of(PAGES).forEach(path -> site.tagged(path, prose(path)));
  }

  private void put(Function<RecordedRequest, MockResponse> reply, int from, int to) {
    Arrays.stream(PAGES, from, to).forEach(path -> site.on(path, reply));
  }

  @ParameterizedTest
  @MethodSource("disguises")
  void aWallLeavesNoTrace(Disguise wall) {
    String before = crawl().xml();
    put(wall.reply(), 4, 9);
    Result result = crawl();
    assertThat(result.xml()).isEqualTo(before);
    assertThat(result.walls())
        .extracting(Wall::kind, Wall::pages)
        .containsExactly(tuple(wall.kind(), 5));
    assertThat(result.warnings())
        .contains("5 pages answered with", "they stay as the last crawl found them", "force");
    healthy();
    put(wall.reply(), 4, 5);
    assertThat(crawl().xml()).as("with one page left behind it").isEqualTo(before);
    healthy();
    assertThat(crawl().xml()).isEqualTo(before);
  }

  @ParameterizedTest
  @MethodSource("disguises")
  void aWallOnAHubIsFoundThroughThePagesThatItHides(Disguise wall) {
    site.page("/", "/hub", PAGES[0], PAGES[1], PAGES[2], PAGES[3])
        .page("/hub", PAGES[4], PAGES[5], PAGES[6]);
    String before = crawl().xml();
    site.on("/hub", wall.reply());
    put(wall.reply(), 4, 7);
    assertThat(crawl().xml()).isEqualTo(before);
  }

  @ParameterizedTest
  @MethodSource("disguises")
  void aWallThatClosesDuringAFirstCrawlFailsItAndTheRunResumes(Disguise wall) {
    site.remove(PAGES)
        .remove("/")
        .otherwise(
            request ->
                site.asked().size() > 6
                    ? wall.reply().apply(request)
                    : html(prose(request.getTarget()) + links(PAGES)));
    assertThat(catchThrowableOfType(CrawlException.class, this::crawl))
        .extracting(CrawlException::kind)
        .isEqualTo(CrawlException.Kind.WALL);
    assertThat(sitemap()).doesNotExist();
    site.otherwise(request -> html(prose(request.getTarget()) + links(PAGES)));
    Result result = crawl();
    assertThat(result.listed()).hasSize(17);
    assertThat(result.summary().leftOut()).isEmpty();
    assertThat(site.asked()).hasSizeLessThan(17);
  }

  @Test
  void aWallThatOpensAgainIsWaitedOut() {
    Instant opens = clock.instant().plusSeconds(20);
    site.remove(PAGES)
        .remove("/")
        .otherwise(
            request ->
                site.asked().size() > 6 && clock.instant().isBefore(opens)
                    ? status(403)
                    : html(prose(request.getTarget()) + links(PAGES)));
    assertThat(crawl().listed()).hasSize(17);
    assertThat(notices)
        .singleElement()
        .asString()
        .contains("now gets HTTP 403", "waiting for up to 1 min");
  }

  @Test
  void aWallIsBelievedAfterAWeekOrAtOnceWithForce() {
    crawl();
    put(request -> HOLDING, 0, 3);
    put(request -> status(403), 3, 4);
    assertThat(crawl().summary().failed()).isEqualTo(4);
    clock.advance(Duration.ofDays(8));
    assertThat(crawl().summary())
        .extracting(Summary::failed, Summary::changed, Summary::removed)
        .containsExactly(0, 1, 3);
    put(request -> html("Sold out"), 4, 7);
    put(request -> status(403), 7, 8);
    // Pages that have become identical are listed once.
    assertThat(crawl(options().force(true)).summary())
        .extracting(Summary::failed, Summary::changed, Summary::removed)
        .containsExactly(0, 1, 3);
  }

  @Test
  void aStartPageThatTurnsIntoWhatTheProbeGetsFailsTheRun() {
    site.page("/");
    String before = crawl().xml();
    site.remove("/").missing(request -> HOLDING);
    assertThatThrownBy(this::crawl).hasMessageContainingAll("start page", "holding page", "force");
    assertThat(sitemap()).hasContent(before);
    assertThat(crawl(options().force(true)).summary().changed()).isEqualTo(1);
  }

  @Test
  void soDoesOneThatSeedsShowToBeAWall() throws IOException {
    CrawlOptions.Builder seeded =
        options()
            .seeds(
                Seeds.NONE.withUrlLists(
                    List.of(Files.write(folder.resolve("seeds.txt"), List.of(PAGES)))));
    crawl(seeded);
    put(request -> HOLDING, 0, PAGES.length);
    site.on("/", HOLDING);
    assertThatThrownBy(() -> crawl(seeded)).hasMessageContainingAll("start page", "holding page");
  }

  @Test
  void aHoldingPageOnAllButTheStartPageIsNoSoft404() {
    String before = crawl().xml();
    site.remove(PAGES).missing(request -> HOLDING);
    for (int run = 0; run < 2; run++) {
      assertThat(crawl().xml()).isEqualTo(before);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "<meta name=robots content=noindex>"})
  void aStartPageThatRedirectsToALoginFormIsCalledThat(String head) {
    site.on("/", status(302, "Location: /anmelden"))
        .on("/anmelden", html(head + "<form><input type=password></form>"));
    assertThatThrownBy(this::crawl)
        .hasMessageContaining("redirects to a login form")
        .hasMessageNotContaining("noindex");
    site.on("/anmelden", html("<form><input type=password></form>" + links(PAGES)));
    assertThat(crawl().warnings()).doesNotContain("login form");
  }

  @Test
  void robotsTxtKeepsItsRulesBehindAWallButNotAfterA404() {
    site.robots("User-agent: *\nDisallow: /amber");
    String before = crawl().xml();
    for (MockResponse wall :
        List.of(HOLDING, status(403), status(503, "cf-mitigated: challenge"))) {
      site.on("/robots.txt", wall);
      Result result = crawl();
      assertThat(result.xml()).isEqualTo(before);
      assertThat(result.walls()).extracting(Wall::kind).containsExactly(Wall.Kind.ROBOTS_TXT);
    }
    site.remove("/robots.txt");
    assertThat(crawl().listed()).contains(PAGES[0]);
  }

  @Test
  void aBucketsDenialIsItsNotFoundButAFirewallsIsNot() {
    site.missing(
        request ->
            typed(
                    "application/xml",
                    "<Error>AccessDenied<Id>" + UUID.randomUUID() + "</Id></Error>")
                .newBuilder()
                .code(403)
                .build());
    crawl();
    site.remove(PAGES[0]).on(PAGES[1], html("Blocked").newBuilder().code(403).build());
    assertThat(crawl().summary())
        .extracting(Summary::removed, Summary::failed)
        .containsExactly(1, 1);
  }

  @Test
  void realRemovalsAreNoWall() {
    site.missing(request -> html("<h1>No such page</h1>" + links("/")));
    crawl();
    site.remove(PAGES[0], PAGES[1], PAGES[2]);
    put(request -> redirect("/"), 3, 6);
    put(request -> status(302, "Location: " + PAGES[15]), 6, 9);
    put(request -> html("<meta name=robots content=noindex>" + prose(request.getTarget())), 9, 12);
    try (Crawl crawl = Crawler.of(options().build()).run()) {
      assertThat(crawl.summary())
          .extracting(Summary::removed, Summary::failed)
          .containsExactly(12, 0);
    }
  }

  @Test
  void pagesThatDifferInPricesOrPicturesAreNoWall() {
    put(request -> html("Holiday<img src=" + request.getTarget() + ".jpg>"), 0, 4);
    crawl();
    put(request -> html("Summer holiday<img src=" + request.getTarget() + ".jpg>"), 0, 4);
    put(request -> html("Now only " + Math.abs(request.getTarget().hashCode() % 97) + ".50"), 4, 8);
    assertThat(crawl().summary().failed()).isZero();
  }

  @Test
  void productsThatLoseTheirTextAndKeepTheirPictureAreNoWall() {
    put(
        request -> html("<img src=" + request.getTarget() + ".jpg>" + prose(request.getTarget())),
        0,
        6);
    crawl();
    put(request -> html("<img src=" + request.getTarget() + ".jpg><p>Sold out"), 0, 6);
    assertThat(crawl().walls()).isEmpty();
  }

  @Test
  void aMembersAreaIsJustClosed() {
    put(request -> status(401), 2, 9);
    put(request -> status(302, "Location: /closed?back=" + request.getTarget()), 9, 16);
    Result result = crawl();
    assertThat(result.listed()).hasSize(3);
    assertThat(result.summary().failed()).isZero();
    crawl();
    assertThat(site.asked()).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void anyMixOfWallsBetweenTwoHealthyCrawlsLeavesNoTrace(int seed) {
    Random random = new Random(seed);
    List<String> paths = Stream.concat(Stream.of("/"), Stream.of(numbered(30))).toList();
    Map<String, String> bodies = new HashMap<>();
    paths.forEach(
        path ->
            bodies.put(
                path,
                prose(path)
                    + links(
                        random
                            .ints(4, 0, paths.size())
                            .mapToObj(paths::get)
                            .toArray(String[]::new))));
    Runnable restore =
        () ->
            bodies.forEach(
                (path, body) ->
                    site.tagged(path, body, "Last-Modified: Mon, 01 Jan 2024 10:00:00 GMT"));
    restore.run();
    Result first = crawl();
    for (int round = 0; round < 3; round++) {

      List<String> listed = new ArrayList<>(first.listed());
      Collections.shuffle(listed, random);
      int size = 3 + random.nextInt(listed.size() - 3);
      Disguise wall = disguises().get(random.nextInt(disguises().size()));
      listed.subList(0, size).forEach(path -> site.on(path, wall.reply()));
      listed
          .subList(size, Math.min(listed.size(), size + random.nextInt(4)))
          .forEach(
              path ->
                  site.on(path, status(List.of(202, 403, 429, 500, 503).get(random.nextInt(5)))));
      clock.advance(Duration.ofHours(1));
      try {
        crawl(options().strategy(List.of(Strategy.values()).get(random.nextInt(4))));
      } catch (CrawlException e) {
        assertThat(e.kind())
            .isIn(
                CrawlException.Kind.WALL,
                CrawlException.Kind.SITE,
                CrawlException.Kind.SHRINK_GUARD,
                CrawlException.Kind.NOTHING_LISTED);
      }
      restore.run();
    }
    assertThat(crawl().xml()).isEqualTo(first.xml());
  }

  @Test
  void pagesThatWereAlreadyAlikeAreNoHoldingPageWhenTheyComeToAgree() {
    for (int page = 0; page < 3; page++) {
      site.on(PAGES[page], html(prose("issue") + "<p>Open for " + (page + 1) + " minutes<p>New"));
    }
    crawl();
    put(request -> html(prose("issue") + "<p>Open for 2 hours<p>Closed"), 0, 3);
    assertThat(crawl().walls()).isEmpty();
  }

  @Test
  void aHubThatTurnsIntoAnEmptyScriptPageIsBehindAWall() {
    site.page("/", "/hub").page("/hub", PAGES);
    String before = crawl().xml();
    site.on(
        "/hub", html("<meta name=robots content=noindex,nofollow><script src=/check.js></script>"));
    Result result = crawl();
    assertThat(result.walls()).extracting(Wall::kind).containsExactly(Wall.Kind.HOLDING_PAGE);
    assertThat(result.xml()).isEqualTo(before);
  }

  @Test
  void robotsTxtBehindAChallengeAllowsNothingOnAFirstCrawl() {
    site.on("/robots.txt", status(403).newBuilder().addHeader("cf-mitigated", "challenge").build());
    assertThatThrownBy(this::crawl)
        .isInstanceOfSatisfying(
            CrawlException.class, e -> assertThat(e.kind()).isEqualTo(CrawlException.Kind.WALL));
    assertThat(site.requests()).extracting(RecordedRequest::getTarget).containsOnly("/robots.txt");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRelaunchIsNoWall(boolean redirects) {
    String[] old = Arrays.copyOf(PAGES, 4);
    String[] kept = Arrays.copyOfRange(PAGES, 4, 12);
    site.page("/", Stream.concat(Stream.of(old), Stream.of("/shop")).toArray(String[]::new))
        .page("/shop", Arrays.copyOf(PAGES, 12));
    Stream.of(PAGES).forEach(path -> site.on(path, html(prose(path))));
    crawl();
    site.page("/", "/new/a", "/new/b", "/shop").leaves("/new/a", "/new/b").remove(old);
    site.missing(
        request ->
            redirects
                ? status(302, "Location: /new/a")
                : html("<title>Oops</title>That is not here any more."));
    Result result = crawl();
    assertThat(result.walls()).isEmpty();
    assertThat(result.listed()).contains(kept).contains("/new/a", "/new/b").doesNotContain(old);
  }

  @Test
  void aStartPageWithNewHeadlinesIsNoRelaunch() {
    site.page("/", "/monday/a", "/monday/b", "/shop")
        .leaves("/monday/a", "/monday/b")
        .page("/shop", PAGES);
    crawl();
    site.page("/", "/tuesday/a", "/tuesday/b", "/shop")
        .leaves("/tuesday/a", "/tuesday/b")
        .on("/closed", HOLDING);
    put(request -> status(302, "Location: /closed"), 0, 4);
    assertThat(crawl().walls()).extracting(Wall::kind).containsExactly(Wall.Kind.DETOUR);
  }

  @Test
  void aHugePageIsNotTheOneThatIsAskedAgainToTellClosedPagesFromAWall() {
    String[] outside =
        IntStream.range(0, 2100).mapToObj(n -> "http://other.test/" + n).toArray(String[]::new);
    site.page(
            "/",
            Stream.concat(Stream.of("/plain", "/huge"), Stream.of(PAGES)).toArray(String[]::new))
        .page("/plain")
        .page("/huge", outside);
    Stream.of(PAGES).forEach(page -> site.on(page, status(403)));
    assertThat(crawl(options().http(http().concurrency(1).build())).listed()).hasSize(3);
    assertThat(site.asked()).containsOnlyOnce("/huge");
    assertThat(Collections.frequency(site.asked(), "/plain")).isGreaterThan(1);
  }

  @Test
  void aPageThatBecomesLikeItsNeighboursIsNoWall() {
    MockResponse form = html("<title>Preferences</title>" + prose("preferences"));
    AtomicInteger loads = new AtomicInteger();
    site.page("/", "/about", "/odd", "/x1", "/x2", "/x3", "/x4", "/x5", "/x6")
        .leaves("/about")
        .on("/odd", request -> loads.getAndIncrement() == 0 ? html(prose("odd")) : form)
        .otherwise(request -> form);
    assertThat(crawl(options().http(http().concurrency(1).build())).listed()).contains("/about");
    assertThat(loads).hasValue(2);
  }

  @Test
  void aShortPageIsLoadedAgainToSeeWhetherTheSiteHasClosed() {
    site.page("/", "/short", "/long", "/x1", "/x2", "/x3", "/x4")
        .leaves("/short")
        .on("/long", html(prose("long").repeat(1000)))
        .otherwise(request -> status(403));
    crawl(options().http(http().concurrency(1).build()));
    assertThat(site.asked())
        .containsOnlyOnce("/long")
        .filteredOn("/short"::equals)
        .hasSizeGreaterThan(1);
  }

  @Test
  void aLongPageIsLoadedAgainWhereNoShortOneIsRecent() {
    String[] paths =
        IntStream.range(0, 16).mapToObj(n -> (n < 12 ? "/long" : "/x") + n).toArray(String[]::new);
    site.page("/", paths)
        .otherwise(
            request ->
                request.getTarget().startsWith("/long")
                    ? html(prose(request.getTarget()).repeat(1000))
                    : status(403));
    crawl(options().http(http().concurrency(1).build()));
    assertThat(site.asked())
        .containsOnlyOnce("/")
        .filteredOn("/long8"::equals)
        .hasSizeGreaterThan(1);
  }
}
