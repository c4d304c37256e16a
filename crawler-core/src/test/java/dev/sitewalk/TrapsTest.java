package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.options.Strategy;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Traps end and are named; long runs of real pages are complete. Both hold whatever the order. */
class TrapsTest extends CrawlFixture {
  /** Crawls depth-first and breadth-first, and checks that they agree. */
  private Result crawlBothWays(int mostRequests) {
    String depthFirst = crawl(options().strategy(Strategy.DFS)).xml();
    assertThat(site.asked().size()).isLessThan(5 * mostRequests);
    Result result = crawl(options().fresh(true));
    assertThat(site.asked().size()).isLessThan(mostRequests);
    assertThat(result.xml()).isEqualTo(depthFirst);
    return result;
  }

  private static int number(RecordedRequest request) {
    return Integer.parseInt(request.getTarget().replaceAll("\\D", ""));
  }

  @Test
  void relativeLinksOnACatchAllPage() {
    site.page("/", "/shop/")
        .otherwise(
            request ->
                html(
                    "<img src=logo.png>"
                        + links("a/", "b/", "c/", "d/", "e/", "f/", "g/", "h/", "i/", "j/")));
    Result result = crawlBothWays(600);
    assertThat(result.listed()).containsExactly("/", "/shop/");
    assertThat(result.traps()).anyMatch(trap -> trap.startsWith("URLs like /shop/"));
  }

  @Test
  void aCalendarWithDaysMonthsAndOneEvent() {
    site.page("/", "/cal/2025/01")
        .page("/party")
        .otherwise(
            request -> {
              List<String> path = request.getUrl().pathSegments();
              var month = YearMonth.parse(path.get(1) + "-" + path.get(2));
              if (path.size() == 4) {
                return html(
                    "No events on "
                        + month
                            .atDay(Integer.parseInt(path.get(3)))
                            .format(DateTimeFormatter.ofPattern("EEEE, MMMM d, yyyy", Locale.US)));
              }
              String days =
                  IntStream.rangeClosed(1, month.lengthOfMonth())
                      .mapToObj(day -> "<a href=" + path.get(2) + "/" + day + ">" + day + "</a>")
                      .collect(joining(" "));
              String event = month.toString().equals("2021-06") ? "<a href=/party>Party</a>" : "";
              return html(
                  month.getMonth()
                      + " "
                      + month.getYear()
                      + days
                      + event
                      + links(
                          "/cal/" + month.minusMonths(1).toString().replace('-', '/'),
                          "/cal/" + month.plusMonths(1).toString().replace('-', '/')));
            });
    Result result = crawlBothWays(400);
    assertThat(result.listed())
        .contains("/party", "/cal/2025/01", "/cal/2021/06")
        .hasSizeLessThan(10);
    assertThat(result.traps()).anyMatch(trap -> trap.startsWith("URLs like /cal/*/*"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s?visit=%s", "%s;visit=%s"})
  void aShortMarkOfTheWayInEveryLink(String form) throws IOException {
    String[] pages = TestSite.numbered(12);

    site.otherwise(
        request -> {
          int from = request.getTarget().hashCode();
          return html(
              prose(request.getTarget().replaceFirst("[?;].*", ""))
                  + links(
                      Stream.of(pages)
                          .map(
                              page ->
                                  form.formatted(
                                      page, Math.floorMod(31 * from + page.hashCode(), 9973)))
                          .toArray(String[]::new)));
        });
    Result result = crawlBothWays(900);
    assertThat(result.listed()).hasSize(13);
    assertThat(result.traps()).anyMatch(trap -> trap.startsWith("URLs like /p*"));

    Files.delete(sitemap());
    assertThat(crawl(options().stripParam("visit")).traps()).isEmpty();
  }

  @Test
  void filtersThatOnlyRearrangeProducts() {
    site.page("/", "/shop")
        .otherwise(
            request -> {
              if (!request.getUrl().encodedPath().equals("/shop")) {
                return html(prose(request.getTarget()));
              }
              String products =
                  new Random(request.getTarget().hashCode())
                      .ints(4, 0, 20)
                      .mapToObj(i -> "<a href=/item" + i + ">" + prose(i) + "</a>")
                      .collect(joining());
              Stream<String> narrower =
                  IntStream.range(0, 16)
                      .mapToObj(i -> "f" + i)
                      .filter(name -> request.getUrl().queryParameter(name) == null)
                      .map(
                          name ->
                              request
                                  .getUrl()
                                  .newBuilder()
                                  .addQueryParameter(name, "on")
                                  .build()
                                  .toString());
              return html(products + links(narrower.toArray(String[]::new)));
            });
    Result result = crawlBothWays(1500);
    assertThat(result.listed()).filteredOn(path -> path.startsWith("/item")).hasSize(20);
    assertThat(result.listed()).hasSizeLessThan(80);
    assertThat(result.traps()).anyMatch(trap -> trap.startsWith("URLs like /shop?f*=on"));
  }

  @Test
  void pagesPastTheEndAreCut() {
    site.page("/", "/list?page=1")
        .otherwise(
            request ->
                html(
                    (number(request) <= 30 ? prose(number(request)) : "Nothing found")
                        + links("?page=" + (number(request) + 1))));
    Result result = crawlBothWays(55);
    assertThat(result.listed()).hasSize(32);
    assertThat(result.traps()).anyMatch(trap -> trap.startsWith("URLs like /list?page=*"));
  }

  @Test
  void numberedEmptyPagesEndToo() {
    site.page("/", "/list?page=1")
        .otherwise(
            request ->
                html(
                    "Page "
                        + number(request)
                        + ": nothing found"
                        + links("?page=" + (number(request) + 1))));
    assertThat(crawl().listed()).containsExactly("/", "/list?page=1");
  }

  @Test
  void aPaginatedShopOfSimilarProductsIsComplete() {
    site.page("/", "/shop?page=1")
        .otherwise(
            request ->
                request.getTarget().startsWith("/item")
                    ? html("Screw " + number(request) + ", © 2024")
                    : html(
                        "Shop"
                            + links(
                                "?page=" + Math.min(150, number(request) + 1),
                                "/item" + number(request))));
    Result result = crawlBothWays(302);
    assertThat(result.listed()).hasSize(301);
    assertThat(result.traps()).isEmpty();
  }

  @Test
  void booksGalleriesAndCataloguesAreComplete() {
    site.page("/", "/read?book=1&lang=en&chapter=1", "/photos/1/", "/all")
        .page("/all", TestSite.numbered(300))
        .otherwise(
            request ->
                switch (request.getUrl().pathSegments().get(0)) {
                  case "read" ->
                      html(
                          prose(request.getTarget())
                              + links(
                                  "?book=1&lang=en&chapter="
                                      + Math.min(
                                          300,
                                          Integer.parseInt(
                                                  request.getUrl().queryParameter("chapter"))
                                              + 1)));
                  case "photos" ->
                      html(
                          "Holiday 2024<img src=photo.jpg>"
                              + links("../" + Math.min(300, number(request) + 1) + "/"));
                  default -> html("<title>Screw " + number(request) + "</title>In stock");
                });
    assertThat(crawlBothWays(912).listed()).hasSize(902);
  }

  /**
   * Serves 500 pages of one kind, each of which links to five more, with a text made of numbers.
   */
  private void pagesThatLeadToTheirKind(String form) {
    IntFunction<String> path = n -> "/entry/" + prose(n % 500).substring(3, 12);
    site.page("/", path.apply(0));
    for (int n = 0; n < 500; n++) {
      Random random = new Random(n);
      int first = 5 * n + 1;
      site.on(
          path.apply(n),
          html(
              form.formatted(1800 + random.nextInt(200), 1 + random.nextInt(28), 1000 + n)
                  + links(
                      IntStream.range(first, first + 5).mapToObj(path).toArray(String[]::new))));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<p>Population %3$d<p>Area %1$d.%2$d",
        "It is %3$d km away, and the fuel costs %2$d,%1$d.",
        "<p>Born %2$d March %1$d<p>Died %2$d June %1$d"
      })
  void recordsThatDifferInTheirFiguresOrDatesAreComplete(String form) {
    pagesThatLeadToTheirKind(form);
    assertThat(crawl().listed()).hasSize(501);
  }

  @Test
  void livesThatDifferInTheirDatesAloneAreNoCalendar() {
    site.page("/", "/person/1")
        .otherwise(
            request -> {
              int n = number(request);
              LocalDate born = LocalDate.of(1800, 1, 1).plusDays(97L * n);
              return html(
                  "<p>Born %s<p>Died %s".formatted(born, born.plusDays(20_000 + n))
                      + links("/person/" + Math.min(150, n + 1)));
            });
    assertThat(crawl().listed()).hasSize(151);
  }

  private static String word(int n) {
    return prose(n).substring(3, 10);
  }

  @Test
  void aThesaurusOfNothingButLinksIsComplete() {
    site.page("/", "/synonyms/" + word(0)).leaves("/a", "/b", "/c");
    for (int n = 0; n < 700; n++) {
      String[] synonyms =
          IntStream.concat(IntStream.of((n + 1) % 700), new Random(n).ints(5, 0, 700))
              .mapToObj(TrapsTest::word)
              .toArray(String[]::new);
      site.on(
          "/synonyms/" + word(n),
          html("<h1>Synonyms of " + word(n) + "</h1>" + links("/a", "/b", "/c") + links(synonyms)));
    }
    assertThat(crawlBothWays(720).listed()).hasSize(704);
  }

  @Test
  void pagesThatOnlyCombineKnownWordsWithoutEndAreCut() {
    site.page("/", "/topic/start")
        .otherwise(
            request -> {
              Random random = new Random(request.getTarget().hashCode());
              Stream<String> related =
                  Stream.generate(
                      () -> random.ints(3, 0, 20).mapToObj(TrapsTest::word).collect(joining("-")));
              return html("<h1>Related</h1>" + links(related.limit(5).toArray(String[]::new)));
            });
    assertThat(crawlBothWays(100).listed()).hasSizeLessThan(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"yyyy-MM-dd", "yyyy/M/d/", "yyyyMMdd", "dd.MM.yyyy", "MM-dd-yyyy"})
  void aRotationOfMenusIsNoCalendar(String pattern) {
    IntFunction<LocalDate> day = n -> LocalDate.of(2024, 1, 1).plusDays(n % 160);
    IntFunction<String> path =
        n -> "/menu/" + day.apply(n).format(DateTimeFormatter.ofPattern(pattern, Locale.ROOT));
    site.page("/", path.apply(0));
    for (int n = 0; n < 160; n++) {
      site.on(path.apply(n), html(day.apply(n) + prose(n % 20) + links(path.apply(n + 1))));
    }
    assertThat(crawl().listed()).hasSize(161);
  }

  @Test
  void aRotationOfWeeklyMenusIsNoCalendar() {
    site.page("/", "/menu/week-1")
        .otherwise(
            request -> {
              int week = number(request);
              return html(
                  LocalDate.of(2024, 1, 1).plusWeeks(week)
                      + prose(week % 4).repeat(5)
                      + links("week-" + Math.min(160, week + 1)));
            });
    assertThat(crawl().listed()).hasSize(161);
  }

  private static MockResponse dayOfACalendar(RecordedRequest request, String text) {
    LocalDate day = LocalDate.parse(request.getUrl().pathSegments().get(1));
    return html(day + text + links("/events/" + day.minusDays(1), "/events/" + day.plusDays(1)));
  }

  @Test
  void aCalendarEndsThoughItsEventNeverDoes() {
    site.page("/", "/month/2025-01")
        .otherwise(
            request -> {
              String date = request.getUrl().pathSegments().get(1);
              if (request.getTarget().startsWith("/yoga/")) {
                return html("<p>" + date + "<p>10:00, 5 euros" + prose("yoga"));
              }
              YearMonth month = YearMonth.parse(date);
              return html(
                  month
                      + links(
                          "/yoga/" + month.atDay(3),
                          "/yoga/" + month.atDay(17),
                          "/month/" + month.minusMonths(1),
                          "/month/" + month.plusMonths(1)));
            });
    assertThat(crawlBothWays(1000).listed())
        .contains("/yoga/2025-01-03", "/yoga/2025-01-17")
        .hasSizeLessThan(30);
  }

  @Test
  void aCalendarOfWeeklyClassesEnds() {
    site.page("/", "/events/2025-01-01")
        .otherwise(
            request ->
                dayOfACalendar(
                    request,
                    prose(LocalDate.parse(request.getUrl().pathSegments().get(1)).getDayOfWeek())));
    assertThat(crawlBothWays(900).listed()).hasSizeLessThan(20);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theEveningsInAProgrammeOutliveTheCalendarAroundThem(boolean endless) {
    IntFunction<LocalDate> day = n -> LocalDate.of(2025, 1, 7).plusWeeks(n);
    IntFunction<String> path = n -> "/events/" + day.apply(n) + "/quiz";
    String[] evenings = IntStream.range(0, 20).mapToObj(path).toArray(String[]::new);
    site.page("/", "/events/2025-01-01", "/programme")
        .page("/programme", evenings)
        .otherwise(
            request -> {
              if (request.getUrl().pathSize() == 2) {
                return dayOfACalendar(request, "<p>No events");
              }
              LocalDate date = LocalDate.parse(request.getUrl().pathSegments().get(1));
              return html(
                  date
                      + (endless
                          ? prose("quiz").repeat(5)
                              + links("/events/" + date.plusWeeks(1) + "/quiz")
                          : prose("quiz")));
            });
    assertThat(crawlBothWays(500).listed()).contains(evenings).hasSizeLessThan(30);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fa", "ar-EG", "bn-BD", "mr"})
  void figuresCountInAnyScriptsDigits(String language) {
    LocalDate first = LocalDate.of(2024, 1, 1);
    site.page("/", "/gold/" + first);
    for (int n = 0; n < 130; n++) {
      String price = String.format(Locale.forLanguageTag(language), "%d", 30_000 + n);
      assertThat(price).doesNotContain("3");
      site.on(
          "/gold/" + first.plusDays(n),
          html(
              first.plusDays(n) + "<p>" + price + links("/gold/" + first.plusDays((n + 1) % 130))));
    }
    assertThat(crawl().listed()).hasSize(131);
  }

  @Test
  void aBackgroundImageIsAPagesOwn() {
    site.page("/", "/comic/page/1")
        .otherwise(
            request ->
                html(
                    "<div style=\"background: #fff url('/%d.png')\"></div>"
                            .formatted(number(request))
                        + links("/comic/page/" + Math.min(80, number(request) + 1))));
    assertThat(crawl().listed()).hasSize(81);
  }

  @Test
  void chaptersThatDifferInTheirNumberAloneAreNoCalendarAndNoFilters() {
    site.page("/", "/read?a=x&b=y&n=1")
        .otherwise(
            request ->
                html(
                    "Chapter "
                        + number(request)
                        + links("?a=x&b=y&n=" + Math.min(2100, number(request) + 1))));
    assertThat(crawl().listed().size()).isEqualTo(2101);
  }

  @Test
  void aTrapsVariantsStayOutWithTheirCanonicals() {
    site.page("/", "/cal?month=24300&view=list")
        .otherwise(
            request ->
                html(
                    "<link rel=canonical href=?month="
                        + number(request)
                        + ">No events in "
                        + number(request) / 12
                        + "-"
                        + number(request) % 12
                        + links("?month=" + (number(request) + 1) + "&view=list")));
    assertThat(crawl().listed()).hasSizeLessThan(10).noneMatch(path -> path.contains("view="));
  }

  @Test
  void detectionCanBeTurnedOff() {
    site.page("/", "/shop/").otherwise(request -> html(links("more/")));
    assertThat(crawl(options().detectTraps(false).maxPages(30)).listed()).hasSize(30);
  }
}
