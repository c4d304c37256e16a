package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.options.Seeds;
import dev.sitewalk.result.Reason;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.Test;

/** Each rule on views against its target, and against real pages that look like its target. */
class ViewsTest extends CrawlFixture {
  private static final String DEAD = "<meta name=robots content=noindex,nofollow>";

  private static String[] each(int count, IntFunction<String> path) {
    return IntStream.range(0, count).mapToObj(path).toArray(String[]::new);
  }

  private static MockResponse page(String main, String... navigation) {
    return html("<title>Site</title><nav>" + links(navigation) + "</nav><main>" + main + "</main>");
  }

  private static String word(int number) {
    return prose(number).substring(3, 10);
  }

  @Test
  void listsThatDifferOnlyInTheirItemsAreNoCopies() {
    String[] shelves = each(26, n -> "/shop.php?cat=" + word(n).strip().replace(' ', '-'));
    String[] pages = each(3, n -> "/blog/?page=" + n);
    site.on("/", page(links(shelves) + links(pages)));
    for (int n = 0; n < shelves.length; n++) {
      site.on(shelves[n], page("<p>Pick one</p>" + links("/shop.php?item=" + n)))
          .on("/shop.php?item=" + n, page(prose(n)));
    }
    for (int n = 0; n < pages.length; n++) {
      site.on(pages[n], page(prose("introduction") + links("/blog/post" + n)))
          .on("/blog/post" + n, page(prose(-1 - n)));
    }
    assertThat(crawl().listed()).hasSize(1 + 2 * 26 + 2 * 3);
  }

  @Test
  void knownViewsAreNotFetchedUnlessDeclaredOrKept() throws IOException {
    String[] views = {
      "/a?action=history", "/a?oldid=7", "/a?replytocom=3", "/index.php?title=A&action=info"
    };
    site.page("/", "/a", "/a?action=info", "/a?order=desc")
        .page("/a", views)
        .leaves(views)
        .leaves("/a?action=info", "/a?order=desc");
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", "/a", "/a?action=info", "/a?order=desc");
    assertThat(site.asked()).doesNotContain(views);
    assertThat(result.reason("/a?oldid=7")).isEqualTo(Reason.VIEW);
    assertThat(result.pages().get("/a?oldid=7").detail()).contains("keepParam oldid");

    assertThat(
            crawl(
                    options()
                        .keepParam("oldid")
                        .seeds(
                            Seeds.NONE.withUrlLists(
                                List.of(Files.writeString(folder.resolve("seeds.txt"), views[0])))))
                .listed())
        .contains(views[0], views[1])
        .doesNotContain(views[2]);
    assertThat(crawl(options().detectTraps(false)).listed()).contains(views);
  }

  @Test
  void aCopyInAnotherOrderOrWithoutItsLinksIsLeftOut() {
    String others = links("?ordnen=preis", "?ordnen=name");
    site.on("/", page(links("/shop/", "/unrelated")))
        .on("/shop/", page(prose(1) + prose(2) + others, "drucken/"))
        .on("/shop/?ordnen=preis", page(prose(2) + prose(1) + others))
        .on("/shop/?ordnen=name", page(prose(1) + prose(3) + others))
        .on("/shop/drucken/", page(prose(1) + prose(2)))
        .on("/unrelated", page(prose(1) + prose(2)));
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", "/shop/", "/shop/?ordnen=name");
    assertThat(result.reason("/shop/?ordnen=preis")).isEqualTo(Reason.DUPLICATE);
    assertThat(result.reason("/shop/drucken/")).isIn(Reason.DUPLICATE, Reason.VIEW);
  }

  @Test
  void anUntranslatedLanguageVersionIsNoCopy() {
    site.on("/", html("<link rel=alternate hreflang=de href=/?l=de>" + prose(1)))
        .on("/?l=de", html("<link rel=alternate hreflang=en href=/>" + prose(1)));
    assertThat(crawl().listed()).containsExactly("/", "/?l=de");
  }

  @Test
  void aParameterThatNeverMattersStopsBeingFollowed() {
    String[] pages = TestSite.numbered(100);
    site.page("/", pages)
        .otherwise(request -> page(prose(request.getUrl().encodedPath()), "?vista=stampa"));
    Result result = crawl();
    assertThat(result.listed()).hasSize(101);
    assertThat(site.asked().size()).isLessThan(125);
    assertThat(result.pages().get("/p99?vista=stampa").detail())
        .contains("keep '/p*?vista=stampa'");
    crawl(options().keepParam("vista"));
    assertThat(site.asked()).filteredOn(path -> path.contains("vista")).hasSize(100);
  }

  @Test
  void aLateSampleThatDiffersBringsTheRefusedOnesBack() {
    site.page("/", TestSite.numbered(60))
        .otherwise(
            request -> {
              String path = request.getUrl().encodedPath();
              return page(
                  prose(Integer.parseInt(path.substring(2)) < 20 ? path : request.getTarget()),
                  "?tab=reviews");
            });
    assertThat(crawl().listed()).filteredOn(path -> path.contains("tab")).hasSize(40);
  }

  @Test
  void deadEndsAreSampledButNotWhereContentLinksToThem() {
    site.page("/", TestSite.numbered(100))
        .otherwise(
            request ->
                request.getTarget().startsWith("/outil")
                    ? html(DEAD + prose(request.getTarget()))
                    : page(prose(request.getTarget()), "/outil/citer" + request.getTarget()));
    Result result = crawl();
    assertThat(result.listed()).hasSize(101);
    assertThat(site.asked().size()).isLessThan(125);
    assertThat(result.reason("/outil/citer/p77")).isEqualTo(Reason.VIEW);
    assertThat(result.pages().get("/outil/citer/p77").detail()).contains("like /outil/citer/p*");

    site.on("/p90", page(prose(90) + links("/outil/citer/p90"))).page("/outil/citer/p90");
    assertThat(crawl().listed()).hasSize(102).contains("/outil/citer/p90");
  }

  @Test
  void aMenuThatIsMostlyNoindexIsFetchedWhole() {
    site.on("/", page(prose(0), each(60, i -> "/user/" + word(i))))
        .page("/user/" + word(41))
        .otherwise(request -> html(DEAD + prose(request.getTarget())));
    assertThat(crawl().listed()).containsExactly("/", "/user/" + word(41));
  }

  @Test
  void pagesBehindNoindexPagesAreFound() {
    site.page("/", TestSite.numbered(60))
        .page("/forgotten")
        .otherwise(
            request ->
                request.getTarget().startsWith("/tag")
                    ? html(
                        "<meta name=robots content=noindex><h1>Tagged "
                            + request.getTarget().substring(5)
                            + "</h1>"
                            + links(request.getTarget().endsWith("p53") ? "/forgotten" : "/"))
                    : page(prose(request.getTarget()), "/tag" + request.getTarget()));
    assertThat(crawl().listed()).hasSize(62).contains("/forgotten");
  }

  @Test
  void aRandomRedirectLeadsNowhereAndASteadyOneSomewhere() {
    String[] pages = TestSite.numbered(9);
    AtomicInteger turn = new AtomicInteger();
    site.page("/", "/zufall", "/all", "/moved")
        .page("/all", pages)
        .leaves(pages)
        .page("/target")
        .on("/moved", status(302, "Location: /target"))
        .on("/zufall", request -> status(302, "Location: " + pages[turn.getAndIncrement() % 9]));
    Result result = crawl();
    assertThat(result.listed()).hasSize(12).contains("/target");
    assertThat(result.pages().get("/p0").depth()).isEqualTo(2);
    assertThat(crawl().xml()).isEqualTo(result.xml());
  }

  @Test
  void filtersInThePathEnd() {
    String[] products = each(30, i -> "/item/" + i);
    site.page("/", "/laden/")
        .leaves(products)
        .otherwise(
            request -> {
              List<String> chosen =
                  request.getUrl().pathSegments().stream()
                      .skip(1)
                      .filter(part -> !part.isEmpty())
                      .toList();
              String[] narrower =
                  each(
                      14,
                      i ->
                          Stream.concat(chosen.stream(), Stream.of(word(i)))
                              .distinct()
                              .sorted()
                              .collect(Collectors.joining("/", "/laden/", "/")));
              return page(
                  "<p>"
                      + (30 >> chosen.size())
                      + " Treffer</p>"
                      + links(Arrays.copyOf(products, 30 >> chosen.size()))
                      + links(narrower));
            });
    Result result = crawl();
    assertThat(result.listed()).contains(products).hasSizeLessThan(products.length + 25);
    assertThat(site.asked().size()).isLessThan(100);
    assertThat(result.traps()).anyMatch(trap -> trap.startsWith("URLs like /laden/"));
  }

  @Test
  void categoriesThatShareTheirSubcategoriesNamesAreNoFilters() {
    String[] products = TestSite.numbered(400);
    site.page("/", each(20, i -> "/shop/" + word(i) + "/")).leaves(products);
    for (int i = 0; i < 20; i++) {
      String category = "/shop/" + word(i) + "/";
      site.on(category, page(word(i) + links(each(20, j -> category + word(j) + "/"))));
      for (int j = 0; j < 20; j++) {
        site.on(
            category + word(j) + "/",
            page("<h1>" + word(j) + "</h1>" + links(products[20 * i + j])));
      }
    }
    assertThat(crawl().listed().size()).isEqualTo(1 + 20 + 400 + 400);
  }

  @Test
  void relatedSearchesEnd() {
    String[] pages = TestSite.numbered(20);
    site.page("/", "/buscar?que=uno", "/all")
        .page("/all", pages)
        .leaves(pages)
        .otherwise(
            request -> {
              String words = request.getUrl().queryParameter("que");
              return page(
                  "<h1>Resultados de "
                      + words
                      + "</h1>"
                      + links(pages[Math.floorMod(words.hashCode(), 20)])
                      + links(each(4, i -> "/buscar?que=" + words + "+" + word(i))));
            });
    Result result = crawl();
    assertThat(result.listed()).contains(pages).hasSizeLessThan(35);
    assertThat(site.asked().size()).isLessThan(120);
  }

  @Test
  void tagPagesThatLinkToEachOtherAreNoTrap() {
    String[] posts = TestSite.numbered(100);
    site.page("/", posts);
    for (int i = 0; i < 100; i++) {
      int post = i;
      site.page(posts[i], each(7, j -> "/tag/" + word(7 * post + j)));
    }
    for (int i = 0; i < 700; i++) {
      site.on(
          "/tag/" + word(i),
          page(
              "<h1>Tag "
                  + word(i)
                  + "</h1>"
                  + links(
                      posts[i / 7], "/tag/" + word((i + 1) % 700), "/tag/" + word((i + 9) % 700))));
    }
    Result result = crawl();
    assertThat(result.listed().size()).isEqualTo(801);
  }

  @Test
  void aQuotationThatDiffersOnEveryLoadDoesNotHideACalendar() {
    AtomicInteger turn = new AtomicInteger();
    site.page("/", "/agenda/2026-12")
        .otherwise(
            request -> {
              YearMonth month = YearMonth.parse(request.getUrl().pathSegments().get(1));
              return page(
                  "<h1>"
                      + month
                      + "</h1><p>Niets gepland</p><blockquote>"
                      + prose(turn.incrementAndGet())
                      + "</blockquote>"
                      + links("/agenda/" + month.minusMonths(1), "/agenda/" + month.plusMonths(1)));
            });
    assertThat(crawl().listed()).containsExactly("/", "/agenda/2026-12");
    assertThat(site.asked().size()).isLessThan(500);
  }

  @Test
  void weekNumbersDoNotHideACalendar() {
    site.page("/", "/kalender?m=2026-12")
        .otherwise(
            request -> {
              YearMonth month = YearMonth.parse(request.getUrl().queryParameter("m"));
              StringBuilder grid = new StringBuilder("<h1>" + month + "</h1><table>");
              month
                  .atDay(1)
                  .datesUntil(month.plusMonths(1).atDay(1))
                  .forEach(
                      day ->
                          grid.append(
                                  day.getDayOfMonth() == 1 || day.getDayOfWeek() == DayOfWeek.MONDAY
                                      ? "<tr><th>" + day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)
                                      : "")
                              .append("<td>")
                              .append(day.getDayOfMonth()));
              return page(
                  grid
                      + "</table>"
                      + links("?m=" + month.minusMonths(1), "?m=" + month.plusMonths(1)));
            });
    assertThat(crawl().listed().size()).isLessThan(5);
    assertThat(site.asked().size()).isLessThan(300);
  }

  @Test
  void dailyFiguresAreNoCalendar() {
    LocalDate first = LocalDate.of(2024, 1, 1);
    Random random = new Random(1);
    site.page("/", "/wetter/" + first);
    for (int i = 0; i < 300; i++) {
      LocalDate day = first.plusDays(i);
      site.on(
          "/wetter/" + day,
          page(
              "<h1>"
                  + day
                  + "</h1><p>"
                  + random.nextInt(12)
                  + " °C</p>"
                  + links("/wetter/" + first.plusDays(Math.min(299, i + 1)))));
    }
    assertThat(crawl().listed().size()).isEqualTo(301);
  }

  @Test
  void aSecondPageIsAlwaysTried() {
    site.page("/", TestSite.numbered(60))
        .page("/p50?n=2")
        .otherwise(request -> page(prose(request.getUrl().encodedPath()), "?n=2"));
    assertThat(crawl().listed()).hasSize(62).contains("/p50?n=2");
  }

  @Test
  void aParameterBehindASemicolonCanBeKept() {
    site.page("/", TestSite.numbered(100))
        .otherwise(request -> page(prose(request.getUrl().encodedPath()), "?t=1;vista=stampa"));
    crawl();
    assertThat(site.asked()).filteredOn(path -> path.contains("vista")).hasSizeLessThan(30);
    crawl(options().keepParam("vista"));
    assertThat(site.asked()).filteredOn(path -> path.contains("vista")).hasSize(100);
  }
}
