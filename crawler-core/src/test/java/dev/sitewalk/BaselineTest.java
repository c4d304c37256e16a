package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.redirect;
import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.internal.history.StateFolder;
import dev.sitewalk.options.Baseline;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.sitemap.W3cDate;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BaselineTest extends BaselineFixture {
  private String date(Result result, String path) {
    return result.lastmod(live.origin() + path);
  }

  private List<Integer> counts(Result result) {
    return List.of(
        result.summary().added(), result.summary().changed(), result.summary().removed());
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.setLastModifiedTime(
        Files.writeString(folder.resolve(name), text), FileTime.from(clock.instant()));
  }

  private CrawlOptions.Builder dist(Baseline baseline) {
    return CrawlOptions.fromFolder(folder.resolve("dist"), live.origin())
        .baseline(baseline)
        .state(folder.resolve("state"))
        .clock(clock)
        .timer(clock);
  }

  @Test
  void onlyAnEditedPageGetsANewDateAndOnlyChangesAreSubmitted() {
    build(site, Stream.concat(Stream.of(PATHS).skip(1), Stream.of("/new")).toArray(String[]::new));
    site.remove("/p0").on("/p3", html(body("/p3", "<p>A correction.</p>")));
    Result result = crawl(againstLive());
    assertThat(date(result, "/p3")).isEqualTo(W3cDate.of(clock.instant()).toString());
    assertThat(date(result, "/p4")).isEqualTo(day("/p4"));
    assertThat(counts(result)).containsExactly(1, 1, 1);
    assertThat(pending())
        .map(url -> url.replace(live.origin(), ""))
        .containsExactlyInAnyOrder("-/p0", "/p3", "/new");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2022-03-01T10:00:00+02:00",
        "2022-03-01T10:00:00.120Z",
        "2022-03-01T10:00+00:00",
        "2022-03"
      })
  void aPublishedDateKeepsItsSpellingInLaterRunsToo(String date) {
    publish(path -> path.equals("/p1") ? date : day(path), PATHS);
    crawl(againstLive());
    assertThat(crawl(againstLive()).xml()).contains("/p1</loc><lastmod>" + date + "</lastmod>");
  }

  @Test
  void aDateThatIsMisspelledIsMendedAndOneInTheFutureIsDropped() {
    publish(
        path ->
            path.equals("/p1")
                ? "2022-03-01 10:00:00+00:00"
                : path.equals("/p2") ? "2999-01-01" : day(path),
        PATHS);
    Result result = crawl(againstLive());
    assertThat(date(result, "/p1")).isEqualTo("2022-03-01T10:00:00Z");
    assertThat(date(result, "/p2")).isNull();
  }

  @Test
  void withStateItCostsNoRequest() {
    crawl(againstLive());
    live.forget();
    assertThat(date(crawl(againstLive()), "/p4")).isEqualTo(day("/p4"));
    assertThat(live.requests()).isEmpty();
  }

  @Test
  void stateFromBeforeTheBaselineIsSaidToWin() {
    crawl(options().publicUrl(live.origin()));
    crawl(againstLive());
    assertThat(notices).anyMatch(notice -> notice.contains("To read baseline instead, use fresh"));
  }

  @Test
  void stagingsLoginStaysWithStaging() {
    crawl(againstLive().http(http().user("me", "secret").header("X-Key", "secret").build()));
    assertThat(live.requests())
        .isNotEmpty()
        .allMatch(
            request ->
                request.getHeaders().get("Authorization") == null
                    && request.getHeaders().get("X-Key") == null);
  }

  @Test
  void aLoginInItsOwnAddressIsSent() {
    crawl(againstLive().baseline(Baseline.of(live.origin().replace("//", "//me:secret@"))));
    assertThat(live.requests())
        .isNotEmpty()
        .allMatch(request -> request.getHeaders().get("Authorization") != null);
    assertThat(notices).noneMatch(notice -> notice.contains("secret"));
  }

  @Test
  void theSitemapIsFoundByRobotsTxtAndThroughAnIndex() {
    live.remove("/sitemap.xml")
        .robots("Sitemap: " + live.origin() + "/maps/all.xml")
        .on(
            "/maps/all.xml",
            typed(
                "text/xml",
                "<sitemapindex><sitemap><loc>"
                    + live.origin()
                    + "/maps/1.xml</loc></sitemap></sitemapindex>"))
        .on("/maps/1.xml", typed("text/xml", liveSitemap(BaselineFixture::day, PATHS)));
    assertThat(date(crawl(againstLive()), "/p4")).isEqualTo(day("/p4"));
  }

  static Stream<Consumer<TestSite>> troubles() {
    return Stream.of(
        down -> down.on("/", status(503)),
        down -> down.on("/", status(403, "cf-mitigated: challenge")),
        down -> down.on("/", status(404)),
        down -> down.on("/sitemap.xml", status(403)),
        down -> down.on("/sitemap.xml", html("<h1>Back soon</h1>")),
        down -> Stream.of(PATHS).limit(4).forEach(path -> down.on(path, status(500))),
        down -> Stream.of(PATHS).forEach(path -> down.on(path, html("<h1>Back soon</h1>"))),
        TestSite::close);
  }

  @ParameterizedTest
  @MethodSource("troubles")
  void aBaselineThatIsDownOrWalledFailsTheRun(Consumer<TestSite> trouble) {
    CrawlOptions.Builder options = againstLive();
    trouble.accept(live);
    assertThatThrownBy(() -> crawl(options))
        .isInstanceOf(CrawlException.class)
        .hasMessageContaining("The baseline cannot be read");
    assertThat(sitemap()).doesNotExist();
    assertThat(StateFolder.fileFor(options.build())).doesNotExist();
  }

  @Test
  void onePageThatFailsKeepsItsDate() {
    live.on("/p5", status(500));
    Result result = crawl(againstLive());
    assertThat(date(result, "/p5")).isEqualTo(day("/p5"));
    assertThat(result.warnings()).contains("1 page of the baseline could not be read");
  }

  @Test
  void aFirstDeployIsSaidAndIsNoFailure() {
    live.remove(PATHS).remove("/", "/sitemap.xml");
    Result result = crawl(againstLive());
    assertThat(result.warnings()).contains("first deploy");
    assertThat(counts(result)).containsExactly(13, 0, 0);
  }

  @Test
  void aSiteWithNoSitemapIsComparedButLendsNoDeployTime() {
    live.remove("/sitemap.xml");
    Result result = crawl(againstLive());
    assertThat(result.warnings()).contains("has no sitemap");
    assertThat(counts(result)).containsExactly(0, 0, 0);
    assertThat(result.xml()).doesNotContain("lastmod");
  }

  @Test
  void aPagesOwnDateWinsOverADeploysTime() {
    publish(path -> "2024-01-01T10:00:00Z", PATHS);
    Stream.of(live, site)
        .forEach(
            each ->
                each.on(
                    "/p2",
                    html(
                        "<meta property=article:modified_time content=2021-05-06>"
                            + body("/p2", ""))));
    Result result = crawl(againstLive());
    assertThat(date(result, "/p2")).isEqualTo("2021-05-06");
    assertThat(date(result, "/p3")).isEqualTo("2024-01-01T10:00:00Z");
    assertThat(result.warnings()).contains("the time of a deploy");
  }

  @Test
  void aBrokenBuildIsRefusedThoughItsGeneratorsSitemapAgreesWithIt() throws IOException {
    site.remove(PATHS);
    build(site, "/p0", "/p1");
    write("out/sitemap.xml", liveSitemap(BaselineFixture::day, "/p0", "/p1"));
    assertThatThrownBy(() -> crawl(againstLive()))
        .hasMessageContaining("10 of the 13 URLs in the live site");
    assertThatThrownBy(this::pending).hasMessageContaining("nothing to submit");
  }

  @Test
  void aLivePageThatOnlyTheSitemapKnowsStaysListed() {
    Stream.of(live, site).forEach(each -> each.on("/landing", html(body("/landing", ""))));
    publish(BaselineFixture::day, "/p0", "/p1", "/landing");
    assertThat(crawl(againstLive()).listed()).contains(live.origin() + "/landing");
  }

  @Test
  void addressesOnThePublicHostAreNoEditOnStaging() {
    Function<String, String> page =
        origin ->
            "<script type=application/ld+json>{\"url\":\""
                + origin
                + "/p1\"}</script>"
                + body("/p1", "<img src=" + origin + "/a.png>" + links(origin + "/p2"));
    live.on("/p1", html(page.apply(live.origin())));
    site.on("/p1", html(page.apply(site.origin())));
    Stream.of(live, site)
        .forEach(each -> each.on("/p2", html(page.apply(live.origin()).replace("About", "On"))));
    assertThat(counts(crawl(againstLive()))).containsExactly(0, 0, 0);
  }

  @Test
  void aChangedLinkIsAnEdit() {
    live.on("/p1", html(body("/p1", links("/p2"))));
    site.on("/p1", html(body("/p1", links("/p3"))));
    assertThat(counts(crawl(againstLive()))).containsExactly(0, 1, 0);
  }

  @Test
  void aFolderIsComparedWithAHostThatRespellsItsAddressesAndTagsItsFiles() throws IOException {
    String start = body("/", links("/guide", "/same.pdf", "/edited.pdf"));
    String guide = body("/guide", links("#top"));
    live.on("/", html(start))
        .on("/guide", redirect("/guide/"))
        .on("/guide/", html(guide))
        .on("/same.pdf", typed("application/pdf", "one", "ETag: \"x\""))
        .on("/edited.pdf", typed("application/pdf", "two"));
    publish(path -> "2022-03-" + (10 + path.length()), "/guide", "/same.pdf", "/edited.pdf");
    write("dist/index.html", start);
    write("dist/guide/index.html", guide);
    write("dist/same.pdf", "one");
    write("dist/edited.pdf", "two and more");
    Result result = crawl(dist(Baseline.of(live.origin())));
    assertThat(counts(result)).containsExactly(0, 1, 0);
    assertThat(date(result, "/guide")).startsWith("2022");
    assertThat(date(result, "/same.pdf")).startsWith("2022");
  }

  @Test
  void theLastBuildsFolderServesToo() throws IOException {
    for (String build : List.of("last", "dist")) {
      write(build + "/index.html", body("/", links("a.html", "b.html", "c.pdf")));
      write(build + "/a.html", body("/a", ""));
      write(build + "/b.html", body("/b", "<p>From " + build + "</p>"));
      write(build + "/c.pdf", build);
      write(build + "/draft.html", body("/draft", ""));
      write(
          build + "/sitemap.xml",
          liveSitemap(
              path -> "201" + path.charAt(path.length() / 3) % 10, "/a.html", "/b.html", "/c.pdf"));
    }
    Result result = crawl(dist(Baseline.ofFolder(folder.resolve("last"))));
    assertThat(counts(result)).containsExactly(0, 2, 0);
    assertThat(date(result, "/a.html")).startsWith("201");
    assertThat(live.requests()).isEmpty();
  }

  @Test
  void anEmptyNewsSitemapBeforeTheMainOneIsPassedOver() {
    live.robots(
            "Sitemap: " + live.origin() + "/news.xml\nSitemap: " + live.origin() + "/sitemap.xml")
        .on("/news.xml", TestSite.typed("application/xml", "<urlset/>"));
    assertThat(date(crawl(againstLive()), "/p4")).isEqualTo(day("/p4"));
  }
}
