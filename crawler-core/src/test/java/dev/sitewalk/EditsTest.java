package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.ProxyRoute;
import dev.sitewalk.testing.TestSite;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a whole run shows to be an edit, and what not. */
class EditsTest extends DatesFixture {
  @Test
  void oneChangeOnSomePagesIsAnEditEveryTime() {
    moved(page -> "<p>Price: $49");
    assertThat(moved(page -> page < 10 ? "<p>Price: $59" : "<p>Price: $49")).hasSize(10);
    assertThat(moved(page -> "<p>Price: $69")).as("a price is never the template's").hasSize(40);
    assertThat(moved(page -> "<p>Price: $69" + (page < 8 ? "<p>Recalled" : ""))).hasSize(8);
    assertThat(moved(page -> "<p>Price: $69" + (page < 9 ? "<p>Recalled" : "")))
        .containsExactly("/p8");
  }

  @Test
  void anAuthorsCountOfPostsMovesOnlyTheTopicWithTheReply() {
    moved(page -> "<li>Posts: " + (72 + 10 * (page % 4)));
    assertThat(
            moved(
                page ->
                    "<li>Posts: "
                        + (page % 4 == 0 ? 73 : 72 + 10 * (page % 4))
                        + on(page, 4, "<p>A reply")))
        .containsExactly("/p4");
  }

  @Test
  void agesMayChangeTheirUnitAndStandInLinks() {
    moved(
        page ->
            "<p>Added <a href=/>less than a minute</a> ago<table><tr><td>"
                + page
                + ".5 minutes</table>");
    assertThat(
            moved(
                page ->
                    "<p>Added <a href=/>about 1 hour</a> ago<table><tr><td>1."
                        + page
                        + " hours</table>"))
        .isEmpty();
    assertThat(site.asked()).as("no second load").hasSize(41);
  }

  @Test
  void aSlotThatHasTickedTwiceIsRememberedButNotOneThatChangedOnce() {
    moved(page -> "<p>Views: " + page);
    moved(page -> "<p>Views: " + (100 + page));
    assertThat(moved(page -> "<p>Views: " + (page == 3 ? 7 : 100 + page))).containsExactly("/p3");
    moved(page -> "<p>Views: " + (200 + page));
    assertThat(moved(page -> "<p>Views: " + (page == 3 ? 300 : 200 + page))).isEmpty();
  }

  @Test
  void aCounterOfOnePageIsKnownByASecondLoad() {
    IntFunction<String> body = page -> page == 5 ? "<p>Visitor " + loads.incrementAndGet() : "";
    moved(body);
    assertThat(moved(body)).isEmpty();
    assertThat(last.warnings()).contains("Something differs on every load of 1 page");
  }

  @Test
  void aBuildsIdInAddressesIsNoEditButOneFileForAnotherIs() {
    moved(page -> "<img src=/k3Jd-8sP/" + page + ".png><a href=//a.test/v1.pdf>Manual</a>");
    assertThat(
            moved(
                page ->
                    "<img src=/Zq7mW2n/"
                        + page
                        + on(page, 3, "b")
                        + ".png><a href=//a.test/v1.pdf>Manual</a>"))
        .containsExactly("/p3");
    assertThat(
            moved(
                page ->
                    "<img src=/Zq7mW2n/"
                        + page
                        + on(page, 3, "b")
                        + ".png><a href=//a.test/v"
                        + (page < 10 ? 2 : 1)
                        + ".pdf>Manual</a>"))
        .hasSize(10);
  }

  @Test
  void anEditCountsOnItsOwnPageThoughListsRepeatIt() {
    String[] tags = IntStream.range(0, 30).mapToObj(tag -> "/tag/" + tag).toArray(String[]::new);
    for (String entry : List.of("The ferry leaves at ten.", "The ferry leaves at noon.")) {
      Stream.of(tags)
          .forEach(tag -> site.on(tag, html("<title>" + tag + "</title><p>" + entry + prose(tag))));
      moved(page -> on(page, 0, "<p>" + entry + "</p>" + links(tags)));
    }
    assertThat(last.summary().changed()).isEqualTo(1);
    assertThat(last.lastmod("/p0")).isEqualTo(clock.instant().toString());
  }

  @Test
  void aNewNameInEveryTitleIsTheTemplatesAndAnEditQuotesOldAndNew() {
    for (String name : List.of("Ferries", "Boats")) {
      for (int page = 0; page < PAGES.length; page++) {
        site.on(
            PAGES[page],
            html(
                "<title>"
                    + (page == 1 ? name : "Page " + page)
                    + " times | "
                    + name
                    + "</title>"
                    + prose(page)));
      }
      moved(page -> "");
    }
    assertThat(last.summary().changed()).isEqualTo(1);
    try (StoredSite stored = stored()) {
      assertThat(stored.latest().page(site.origin() + "/p1").orElseThrow().lastEdit().describe())
          .endsWith("now \"Boats times | Boats\"; before \"Ferries times | Ferries\"");
    }
  }

  @Test
  void theFirstDateIsThePagesOwnAndNeverTheTimeOfCaching() {
    DateTimeFormatter http = DateTimeFormatter.RFC_1123_DATE_TIME.withZone(ZoneOffset.UTC);
    String modified = "Last-Modified: " + http.format(clock.instant().minusSeconds(600));
    site.page("/", "/own", "/cached", "/file")
        .on(
            "/own",
            html("<meta property=article:modified_time content=2022-02-03>" + prose(1), modified))
        .on("/cached", html(prose(2), modified, "Age: 600"))
        .on("/file", html(prose(3), modified, "Age: 20"));
    Result result = crawl();
    assertThat(Stream.of("/own", "/cached", "/file").map(result::lastmod))
        .containsExactly("2022-02-03", null, clock.instant().minusSeconds(600).toString());
  }

  @Test
  void aMoveToWwwKeepsTheDatesAndNoticesAnEdit() {
    AtomicReference<String> host = new AtomicReference<>("shop.test");
    AtomicReference<String> tea = new AtomicReference<>("green");
    AtomicReference<String> cake = new AtomicReference<>("plum");
    site.otherwise(
        request -> {
          String path = request.getUrl().encodedPath();
          String own = "http://" + host.get();
          String text =
              path.equals("/tea")
                  ? tea.get()
                  : path.equals("/cake") ? cake.get() : path.equals("/") ? "home" : null;
          return !request.getTarget().startsWith(own)
              ? TestSite.redirect(own + path)
              : text == null
                  ? TestSite.status(404)
                  : html(
                      prose(text)
                          + links(own + "/tea", own + "/cake")
                          + "<img src="
                          + own
                          + path
                          + ".png>");
        });
    CrawlOptions.Builder options =
        options("http://shop.test/")
            .http(http().proxy(ProxyRoute.of(site.origin(), Map.of())).build());
    crawl(options);
    tea.set("black");
    String edited = crawl(options).lastmod("http://shop.test/tea");
    clock.advance(Duration.ofDays(1));
    host.set("www.shop.test");
    cake.set("lemon");
    Result moved = crawl(options);
    assertThat(
            Stream.of("", "tea", "cake").map(path -> moved.lastmod("http://www.shop.test/" + path)))
        .containsExactly(null, edited, clock.instant().toString());
    assertThat(edited).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"<p>%d</p>", "<p>Views: %d</p>", "<div class=stats><span>Read</span> %d</div>"})
  void theSuggestedSelectorLeavesOutTheExampleAndNoText(String form) {
    moved(page -> form.formatted(page));
    moved(page -> form.formatted(100 + page));
    String selector = last.warnings().replaceFirst("(?s).*ignoreContent '?(.*?)'? always.*", "$1");
    assertThat(Jsoup.parse(prose(0) + form.formatted(7)).select(selector).text())
        .isEqualTo(Jsoup.parse(form.formatted(7)).text());
  }

  @Test
  void aKindOfFewPagesSharesTheTemplateOfTheOthers() {
    String[] tags = IntStream.range(0, 30).mapToObj(tag -> "/tag/" + tag).toArray(String[]::new);
    String[] about = {"/about/us/team", "/about/us/history", "/about/us/jobs"};
    site.leaves(tags);
    for (String notice : List.of("", "<p>Closed on Friday</p>")) {
      Stream.of(about).forEach(path -> site.on(path, html(prose(path) + notice)));
      assertThat(moved(page -> notice + on(page, 0, links(tags) + links(about)))).isEmpty();
    }
  }

  @Test
  void aBuildsTimeInStructuredDataIsNoEdit() {
    String data =
        "<script type=application/ld+json>{\"headline\":\"%s\",\"datePublished\":\"%s\"}</script>";
    moved(page -> page < 2 ? data.formatted("Tea", "2024-03-01") : "");
    assertThat(
            moved(page -> page < 2 ? data.formatted(page == 1 ? "Cake" : "Tea", "2024-04-02") : ""))
        .containsExactly("/p1");
  }
}
