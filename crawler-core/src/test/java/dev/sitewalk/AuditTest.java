package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.redirect;
import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.options.Check;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.result.Change;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.result.Place;
import dev.sitewalk.result.Synopsis;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AuditTest extends CrawlFixture {
  @AutoClose private final TestSite other = new TestSite("127.0.0.2", server -> {});

  private static String page(String title, String main, String footer) {
    return "<html><title>"
        + title
        + "</title><main>"
        + prose(main)
        + main
        + "</main><footer>"
        + footer
        + "</footer></html>";
  }

  private <T> T audit(CrawlOptions.Builder options, Function<RunResult, T> reader) {
    site.forget();
    try (Crawl crawl = Crawler.of(options.audit(true).build()).run()) {
      crawl.writeSitemap(sitemap());
      crawl.check();
      return reader.apply(crawl.result());
    }
  }

  private List<String> problems(CrawlOptions.Builder options) {
    return audit(
        options,
        result -> {
          List<String> rows = new ArrayList<>();
          result.forEachProblem(
              problem -> {
                if (!problem.kind().isSiteWide()) {
                  rows.add(
                      plain(
                          problem.status()
                              + " "
                              + problem.kind()
                              + " "
                              + problem.url()
                              + (problem.source() == null ? "" : " on " + problem.source())));
                }
              });
          return rows;
        });
  }

  private List<String> allLinks(RunResult result) {
    List<String> links = new ArrayList<>();
    result.forEachLink(
        link ->
            links.add(
                plain(
                    String.join(
                        "|",
                        link.target(),
                        link.href(),
                        link.text(),
                        link.rel(),
                        link.place().toString()))));
    return links;
  }

  private String plain(String text) {
    return text.replace(site.origin(), "").replace(other.origin(), "other");
  }

  @Test
  void linksHaveTheirWordsAndPlacesEvenAfterA304() {
    site.tagged(
            "/",
            "<html><head><link rel=canonical href=/a><link rel=next href=b></head><body><header><a href=/>Home</a></header><aside><a href=/a aria-label=Team></a></aside>"
                + "<main><a href='a#top' rel=author> Our <b>team</b></a><a href=/b><img src=b.png alt=Prices></a><a href=mailto:a@b.test>mail</a></main><p><a href=/b>Loose</a></html>")
        .leaves("/a", "/b");
    crawl();
    List<String> first = audit(options(), this::allLinks);
    assertThat(first)
        .containsExactly(
            "/b|b||next|head",
            "/|/|Home||header",
            "/a|/a|Team||sidebar",
            "/a|a#top|Our team|author|content",
            "/b|/b|Prices||content",
            "/b|/b|Loose||template");
    crawl();
    assertThat(audit(options(), this::allLinks)).isEqualTo(first);
    assertThat(site.bodies()).isEqualTo(2);
  }

  @Test
  void aCrawlThatIsNoAuditKeepsNoWords() throws IOException {
    site.on("/", html("<a href=/a>unmistakable</a>")).page("/a");
    try (Crawl crawl = Crawler.of(options().build()).run()) {
      assertThat(allLinks(crawl.result())).containsExactly("/a||||content");
    }
  }

  @Test
  void aLinkInTheTemplateIsOneFinding() {
    String footer = "<a href=/imprint>Imprint</a>";
    site.on("/", html(page("Home", links("/a", "/b"), footer)))
        .on("/a", html(page("A", "a", footer)))
        .on("/b", html(page("B", "b", footer)));
    List<String> where =
        audit(
            options(),
            result ->
                result.findings(Finding.Kind.BROKEN_LINK).stream()
                    .map(finding -> finding.where() + ": " + finding.links().get(2).text())
                    .toList());
    assertThat(where).containsExactly("in the footer of 3 pages: Imprint");
  }

  @Test
  void eachFaultHasItsOwnKind() {
    site.on(
            "/",
            html(page("Home", links("/moved", "/lost", "/private", "/a", "/b", "/untitled"), "")))
        .on("/moved", redirect("/a"))
        .on("/lost", redirect("/gone"))
        .on("/private", status(403))
        .on("/a", html(page("Same", "a", "")))
        .on("/b", html("<link rel=canonical href=/nowhere>" + page("Same", "b", "")))
        .on("/untitled", html(prose("u")));
    assertThat(problems(options()))
        .containsExactlyInAnyOrder(
            "new link-to-redirect /moved on /",
            "new broken-link /gone on /",
            "new closed-link /private on /",
            "new bad-canonical /b",
            "new missing-title /untitled",
            "new repeated-title /a on /b");
    String detail =
        audit(
            options(),
            result ->
                result
                    .findings(Finding.Kind.BROKEN_LINK)
                    .get(0)
                    .problems()
                    .findFirst()
                    .orElseThrow()
                    .detail()
                    .toString());
    assertThat(plain(detail)).isEqualTo("HTTP 404; the link leads there through /lost");
  }

  @Test
  void a403IsBrokenWhereItIsTheSitesNotFound() {
    site.missing(request -> status(403)).page("/", "/gone");
    assertThat(problems(options())).containsExactly("new broken-link /gone on /");
  }

  @Test
  void findingsAreNewThenStandingThenFixed() {
    site.page("/", "/one");
    assertThat(problems(options())).containsExactly("new broken-link /one on /");
    site.page("/", "/one", "/two");
    crawl();
    crawl();
    assertThat(problems(options()))
        .containsExactly("standing broken-link /one on /", "new broken-link /two on /");
    site.page("/", "/two");
    assertThat(problems(options()))
        .containsExactly("standing broken-link /two on /", "fixed broken-link /one");
    assertThat(problems(options())).containsExactly("standing broken-link /two on /");
  }

  @Test
  void whatWasNotLookedAtIsNotCalledFixed() {
    site.page("/", other.origin() + "/dead");
    assertThat(problems(options().check(Check.EXTERNAL)))
        .containsExactly("new broken-link other/dead on /");
    assertThat(problems(options())).isEmpty();
    other.on("/dead", status(429));
    assertThat(problems(options().check(Check.EXTERNAL)))
        .containsExactly("new unchecked-link other/dead on /");
    other.on("/dead", status(404));
    assertThat(problems(options().check(Check.EXTERNAL)))
        .containsExactly("standing broken-link other/dead on /");
  }

  @Test
  void otherSitesAreAskedPolitelyAndJudgedWithCare() {
    other
        .robots("User-agent: *\nDisallow: /barred")
        .on("/fine", status(200))
        .on("/shy", request -> status(request.getMethod().equals("HEAD") ? 404 : 200))
        .on("/guarded", status(403))
        .on("/moved", redirect("/dead"));
    site.page(
        "/",
        Stream.of("/fine", "/shy", "/guarded", "/moved", "/barred")
            .map(path -> other.origin() + path)
            .toArray(String[]::new));
    Instant began = clock.instant();
    assertThat(
            problems(
                options().check(Check.EXTERNAL).http(http().header("X-Key", "secret").build())))
        .containsExactlyInAnyOrder(
            "new broken-link other/moved on /",
            "new unchecked-link other/guarded on /",
            "new unchecked-link other/barred on /");
    assertThat(other.requests()).allMatch(request -> request.getHeaders().get("X-Key") == null);
    assertThat(other.asked())
        .containsExactly(
            "/fine", "/shy", "/shy", "/guarded", "/guarded", "/moved", "/dead", "/dead");
    assertThat(Duration.between(began, clock.instant())).isEqualTo(Duration.ofMillis(7 * 250));
  }

  @Test
  void aHostThatKeepsRefusingIsLeftAlone() {
    other.otherwise(request -> status(429));
    site.page(
        "/", Stream.of(numbered(20)).map(path -> other.origin() + path).toArray(String[]::new));
    assertThat(problems(options().check(Check.EXTERNAL)))
        .hasSize(20)
        .allMatch(row -> row.contains("unchecked-link"));
    assertThat(other.asked()).hasSize(3);
  }

  @Test
  void aPublicSiteCannotSendTheCheckToAPrivateAddress() throws IOException {
    Path build = Files.createDirectories(folder.resolve("build"));
    Files.writeString(
        build.resolve("index.html"),
        page("Home", links(other.origin() + "/admin") + "<img src=/lost.png>", ""));
    CrawlOptions.Builder options =
        CrawlOptions.fromFolder(build, "https://example.test/")
            .state(folder.resolve("state"))
            .check(Check.EXTERNAL)
            .check(Check.IMAGES);
    assertThat(problems(options))
        .containsExactlyInAnyOrder(
            "new unchecked-link other/admin on https://example.test/",
            "new broken-image https://example.test/lost.png on https://example.test/");
    assertThat(other.requests()).isEmpty();
  }

  @Test
  void anchorsAreCheckedWithNoRequest() {
    site.on(
            "/",
            html(
                page(
                    "Home",
                    links(
                        "/a#here",
                        "/a#old",
                        "/a#%C3%BCber",
                        "/a#nowhere",
                        "/moved#here",
                        "#top",
                        "#missing",
                        "/a#!/route",
                        "/doc.pdf#page"),
                    "")))
        .on("/a", html(page("A", "<h2 id=here>x</h2><a name=old></a><p id=über>", "")))
        .on("/moved", redirect("/a"))
        .on("/doc.pdf", typed("application/pdf", "pdf"));
    assertThat(problems(options().check(Check.ANCHORS)))
        .filteredOn(row -> row.contains("anchor"))
        .containsExactlyInAnyOrder(
            "new broken-anchor /a#nowhere on /", "new broken-anchor /#missing on /");
    assertThat(site.asked()).hasSize(4);
  }

  @Test
  void aMissingImageLeavesTheSitemapAndStaysOut() throws IOException {
    site.on("/", html(page("Home", "<img src=/lost.png><img src=/there.png>", "")))
        .on("/there.png", status(200, "Content-Type: image/png"));
    CrawlOptions.Builder options =
        options().check(Check.IMAGES).extensions(Extensions.of(Extension.IMAGES));
    assertThat(problems(options)).containsExactly("new broken-image /lost.png on /");
    assertThat(sitemap()).content().contains("there.png").doesNotContain("lost.png");
    assertThat(crawl(options).publication().changed()).isFalse();
  }

  @Test
  void aPageThatLeftIsAskedForOnceAndSaysHow() {
    String[] paths = {"/d", "/e", "/f", "/g", "/deleted", "/moved", "/orphan"};
    site.page("/", paths).leaves(paths);
    crawl();
    site.page("/", "/d", "/e", "/f", "/g").remove("/deleted").on("/moved", redirect("/d"));
    List<String> removed =
        audit(
            options(),
            result ->
                result.someChanges().stream()
                    .filter(page -> page.change() == Change.REMOVED)
                    .map(page -> plain(page.url() + " " + page.cause()))
                    .toList());
    assertThat(removed)
        .containsExactly(
            "/deleted deleted: HTTP 404, and no page links to it any more",
            "/moved moved: it redirects (301) to /d, and no page links to it any more",
            "/orphan orphaned: it is still there, but no page that was reached links to it any more");
    assertThat(site.asked()).containsOnlyOnce("/deleted", "/orphan");
    assertThat(crawl().warnings()).doesNotContain("seed");
    assertThat(site.asked()).doesNotContain("/deleted", "/moved", "/orphan");
  }

  @Test
  void theInventoryKnowsWhatAPageSaysOfItself() {
    site.on(
        "/",
        html(
            "<html lang=de><title>Tee</title><meta name=description content='Grüner Tee'><link rel=canonical href=/><header><h1>Shop</h1></header><main><h1>Sencha</h1><p>It's green tea, 2.50 a cup.</main>"));
    PageDetails page = audit(options(), result -> result.page(site.origin()).orElseThrow());
    assertThat(page.synopsis()).isEqualTo(new Synopsis("Grüner Tee", "Sencha", 7, "de", true));
    assertThat(page.canonical()).isEqualTo(site.origin() + "/");
    assertThat(page.responseTime()).isPositive();
  }

  @Test
  void theOwnerCanFollowNofollowLinks() {
    site.on("/", html("<meta name=robots content=nofollow>" + links("/a")))
        .on("/a", html("<a rel=ugc href=/b>b</a>"))
        .page("/b");
    assertThat(crawl().warnings()).contains("followNofollow");
    Result followed = crawl(options().followNofollow(true));
    assertThat(followed.listed()).containsExactly("/", "/a", "/b");
    assertThat(followed.warnings()).doesNotContain("nofollow");
  }

  @Test
  void aShellInsideAMenuSuggestsRendering() {
    site.page("/", "/app", "/a", "/b")
        .leaves("/a", "/b")
        .on(
            "/app",
            html(
                "<nav>"
                    + links("/", "/a")
                    + "</nav><div id=root></div><script src=/app.js></script>"));
    assertThat(crawl().warnings())
        .contains("/app has scripts and hardly any content", "renderAuto");
  }

  @Test
  void aMenuIsStoredOnceAndEveryPageKeepsItsOwnLinksThroughAChangeOfIt() throws SQLException {
    String[] pages = TestSite.numbered(30);
    for (String label : List.of("Old", "New")) {
      String menu =
          Stream.of(pages)
              .map(path -> "<a href=" + path + ">" + label + path + "</a>")
              .collect(joining());
      site.otherwise(
          request ->
              html(
                  "<nav><a href=/>"
                      + request.getTarget()
                      + "</a>"
                      + menu
                      + "</nav><main>"
                      + prose(request.getTarget())
                      + "<a href=/p0>First</a></main>"));
      crawl(options().audit(true));
      try (StoredSite stored = stored()) {
        assertThat(stored.latest().linksTo(site.origin() + "/p7"))
            .hasSize(30)
            .allMatch(link -> link.text().equals(label + "/p7") && link.place() == Place.MENU);
        assertThat(stored.latest().linksTo(site.origin() + "/"))
            .hasSize(30)
            .allMatch(link -> link.source().endsWith(link.text()));
      }
    }
    try (Connection state = DriverManager.getConnection("jdbc:sqlite:" + database());
        ResultSet menus =
            state
                .createStatement()
                .executeQuery("SELECT count(*) FROM outline WHERE NOT key & 1")) {
      assertThat(menus.getInt(1)).isEqualTo(1);
    }
  }
}
