package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class BuildFolderTest extends CrawlFixture {
  private static final String PUBLIC = "https://example.test/docs";

  private Path file(String name, String text) throws IOException {
    Path file = folder.resolve("public").resolve(name);
    Files.createDirectories(file.getParent());
    return Files.setLastModifiedTime(Files.writeString(file, text), FileTime.from(clock.instant()));
  }

  private Result crawlFolder() {
    return crawl(
        CrawlOptions.fromFolder(folder.resolve("public"), PUBLIC)
            .state(folder.resolve("state"))
            .clock(clock));
  }

  private static List<String> paths(Result result) {
    return result.listed().stream().map(url -> url.replace(PUBLIC, "")).toList();
  }

  @Test
  void everyPageCountsUnderOneAddress() throws IOException {
    file(
        "index.html",
        TestSite.links(
            "guide",
            "guide/index.html",
            "about",
            "clean",
            "style.css",
            "%2e%2e/secret.html",
            "..%2Fsecret.html"));
    for (String name :
        List.of(
            "guide/index.html",
            "about.html",
            "50% #1?.html",
            "terms.pdf",
            "style.css",
            "404.html",
            "de/404.html",
            ".git/x.html",
            "../secret.html")) {
      file(name, name);
    }
    file("clean.html", "<link rel=canonical href=" + PUBLIC + "/clean>");
    Result result = crawlFolder();
    assertThat(paths(result))
        .containsExactly(
            "/", "/50%25%20%231%3F.html", "/about", "/clean", "/guide/index.html", "/terms.pdf");
    assertThat(result.pages().get(PUBLIC + "/guide/index.html").depth()).isEqualTo(1);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void linksThatLeaveTheFolderOrLoopAreSkipped() throws IOException {
    Path page = file("a/page.html", TestSite.links("../out/secret.html", "../hidden.html"));
    Files.createSymbolicLink(
        folder.resolve("public/out"), file("../private/secret.html", "secret").getParent());
    Files.createSymbolicLink(folder.resolve("public/hidden.html"), file(".drafts/x.html", "draft"));
    Files.createSymbolicLink(page.resolveSibling("loop"), page.getParent());
    Files.createSymbolicLink(page.resolveSibling("dangling.html"), Path.of("nowhere"));
    assertThat(paths(crawlFolder())).containsExactly("/a/page.html");
  }

  @Test
  void theStatedDateWinsAndARebuildMovesNothing() throws IOException {
    file("index.html", "home");
    file("a.html", "<meta property=article:modified_time content=2020-05-06>");
    clock.advance(Duration.ofHours(2));
    String first = crawlFolder().xml();
    assertThat(first)
        .contains("docs/</loc><lastmod>2025-01-01T00:00:00Z", "a.html</loc><lastmod>2020-05-06<");

    clock.advance(Duration.ofDays(1));
    file("index.html", "home");
    assertThat(crawlFolder().xml()).isEqualTo(first);
  }

  @Test
  void theTimesOfAFreshBuildAreNoDates() throws IOException {
    file("index.html", "Home");
    file("a.html", "One");
    assertThat(crawlFolder().xml()).doesNotContain("lastmod");
    clock.advance(Duration.ofDays(1));
    file("index.html", "Home");
    file("a.html", "Two");
    assertThat(crawlFolder().xml())
        .containsOnlyOnce("<lastmod>")
        .contains("a.html</loc><lastmod>2025-01-02");
  }

  @Test
  void filesAreSpelledAsLinksSpellThemAndOwnershipTokensAreNoPages() throws IOException {
    file("index.html", TestSite.links("bare", "both", "both.html"));
    for (String name :
        List.of("bare", "both", "unlinked", "google0123456789abcdef", "yandex_0123456789abcdef")) {
      file(name + ".html", name);
    }
    assertThat(paths(crawlFolder())).containsExactly("/", "/bare", "/both.html", "/unlinked.html");
  }

  private static String urlset(String... paths) {
    return Stream.of(paths)
        .map(path -> "<url><loc>" + PUBLIC + path + "</loc></url>")
        .collect(joining("", "<urlset>", "</urlset>"));
  }

  @Test
  void theCanonicalAndThenTheLinksChooseTheSpellingAndNoOtherIsReported() throws IOException {
    file("index.html", links("named", "linked", "clean"));
    file("named/index.html", "<link rel=canonical href=" + PUBLIC + "/named>" + prose(1));
    file("lone/index.html", "<link rel=canonical href=" + PUBLIC + "/lone>" + prose(2));
    file("linked/index.html", prose(3) + links("below.html", "#top"));
    file("linked/below.html", prose(4));
    file("clean.html", prose(5));
    Result result = crawlFolder();
    assertThat(paths(result))
        .containsExactly("/", "/clean", "/linked", "/linked/below.html", "/lone", "/named");
    assertThat(result.summary().leftOut()).isEmpty();
  }

  @Test
  void anotherSpellingOfEveryPageIsNoLoss() throws IOException {
    List<String> names = List.of("a", "b", "c", "d", "e", "f");
    for (String ending : List.of("/", "")) {
      file("index.html", links(names.stream().map(name -> name + ending).toArray(String[]::new)));
      for (String name : names) {
        file(name + "/index.html", prose(name));
      }
      assertThat(paths(crawlFolder())).hasSize(7).contains("/a" + ending);
    }
  }

  @Test
  void draftsAndShellsStayOutAlsoOnceOurSitemapHasReplacedTheGenerators() throws IOException {
    file("index.html", prose(0) + links("post.html"));
    for (String name : List.of("post", "landing", "draft")) {
      file(name + ".html", prose(name));
    }
    file("200.html", "<div id=app></div><script src=app.js></script>");
    file("sitemap.xml", urlset("/", "/post.html", "/landing", "/200.html"));
    for (int run = 0; run < 2; run++) {
      Result result = crawlFolder();
      assertThat(paths(result)).containsExactly("/", "/landing", "/post.html");
      assertThat(result.pages().get(PUBLIC + "/draft.html").detail()).contains("sitemap omits it");
      file("sitemap.xml", result.xml());
    }
  }

  @Test
  void aSectionsSitemapSpeaksForThatSectionAndSearchFragmentsAlwaysStayOut() throws IOException {
    for (String name : List.of("index", "lone", "api/index", "api/draft")) {
      file(name + ".html", prose(name));
    }
    file("api/sitemap.xml", urlset("/api/"));
    file(
        "search/all_0.html",
        "<title></title><script src=all_0.js></script><div>Loading...</div><div>Searching...</div><div>No Matches</div>");
    Result result = crawlFolder();
    assertThat(paths(result)).containsExactly("/", "/api/", "/lone.html");
    assertThat(result.pages().get(PUBLIC + "/search/all_0.html").detail())
        .contains("scripts and hardly any text");
  }
}
