package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.prose;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** A report leaves out nothing that is needed to act on it, and claims no more than was seen. */
class ReportTruthTest extends CommandFixture {
  private Document report(Object... more) throws IOException {
    Path file = folder.resolve("report.html");
    crawl(Stream.concat(Stream.of("--report", file), Stream.of(more)).toArray());
    return Jsoup.parse(file);
  }

  @Test
  void aLinkInTheTextIsNotHiddenByTheSameInTheMenu() throws IOException {
    site.page("/", numbered(17));
    for (String path : numbered(17)) {
      site.on(
          path,
          html(
              "<title>"
                  + path
                  + "</title><nav><a href=/pricing/>Prices</a></nav><main>"
                  + prose(path)
                  + (path.equals("/p9") ? "<a href=/pricing/>our rates</a>" : "")
                  + "</main>"));
    }
    Document page = report("--problems", folder.resolve("p.csv"));
    assertThat(page.selectFirst("#fix .pages li").text()).contains("/p9", "our rates");
    assertThat(page.select("#fix .pages a.address").eachText()).contains(numbered(17));
    assertThat(read("p.csv").lines().filter(line -> line.contains("/p9,")))
        .hasSize(2)
        .anyMatch(line -> line.endsWith(",menu"));
  }

  @Test
  void aLinkThatIsNoLongerFollowedIsNotFixed() throws IOException {
    site.page("/", "/a", "/gone", "/barred", "/mended").leaves("/a");
    report();
    site.on(
            "/",
            html(
                "<title>Home</title>"
                    + links("/a", "/barred")
                    + "<a rel=nofollow href=/gone>gone</a>"))
        .robots("User-agent: *\nDisallow: /barred");
    assertThat(report().select("#fixed li:contains(broken)").eachText())
        .containsExactly("/mended broken link");
  }

  @Test
  void aPageThatTheCrawlDidNotGetToIsNotCalledUnlinked() throws IOException {
    site.page("/", "/a", "/b", "/c", "/hub").leaves("/a", "/b", "/c", "/far").page("/hub", "/far");
    report();
    assertThat(report("--exclude", "/hub").select("#changes li:contains(/far)").text())
        .contains("did not get to it", "/hub");
    report();
    assertThat(report("--max-pages", 4).select("#changes li:contains(/far)").text())
        .contains("did not get to it", "limit");
  }

  @Test
  void searchAnswersAsWhyDoesAndPrintIgnoresAFilter() throws IOException {
    site.page("/", "/a", "/prices").leaves("/a", "/prices", "/b");
    report();
    site.page("/", "/b", "/prices");
    report();
    var browser = Chromium.open(folder);
    try {
      browser.get(folder.resolve("report.html").toUri().toString());
      browser.findElement(By.cssSelector("#changes option[value=added]")).click();
      browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));
      assertThat(browser.findElement(By.id("changes")).getText()).contains("/a", "/b");
      assertThat(browser.findElement(By.id("urls")).isDisplayed()).isFalse();
      browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "screen"));
      browser.findElement(By.cssSelector("#urls input")).sendKeys(site.origin() + "/old/prices");
      browser.findElement(
          By.xpath("//*[@id='urls']//*[contains(text(), 'Near matches: /prices')]"));
    } finally {
      browser.quit();
    }
  }

  @Test
  void theVisitorsSitemapFollowsTheSitesOwnOrder() throws IOException {
    site.page("/", "/tutorial/")
        .page("/tutorial/", "/tutorial/zebra", "/tutorial/apple", "/tutorial/mango")
        .page("/tutorial/zebra", "/tutorial/stripes")
        .leaves("/tutorial/apple", "/tutorial/mango", "/tutorial/stripes");
    crawl("--format", "html");
    assertThat(read("out/sitemap.html"))
        .containsSubsequence("/zebra", "/stripes", "/apple", "/mango");
  }

  @Test
  void aFlatSitesHubsBecomeSections() throws IOException {
    String[] pages = numbered(60);
    site.page("/", "/guide", "/reference")
        .page("/guide", Arrays.copyOfRange(pages, 0, 30))
        .page("/reference", Arrays.copyOfRange(pages, 30, 60))
        .leaves(pages);
    crawl("--format", "html");
    assertThat(Jsoup.parse(read("out/sitemap.html")).select("h2").eachText()).hasSize(3);
  }

  @Test
  void theLinkThatHelpsMostDoesWhatIsSaidWhenItIsAdded() throws IOException {
    site.page("/", "/news/page/1/");
    for (int i = 1; i <= 6; i++) {
      int page = i;
      String[] posts =
          IntStream.range(0, 4)
              .mapToObj(post -> "/post-" + page + "-" + post)
              .toArray(String[]::new);
      site.leaves(posts)
          .page(
              "/news/page/" + i + "/",
              Stream.concat(
                      Stream.of(posts),
                      Stream.of(
                          "/news/page/" + Math.min(6, i + 1) + "/",
                          "/news/page/" + Math.max(1, i - 1) + "/"))
                  .toArray(String[]::new));
    }
    long before = pagesWithinThreeClicks();
    JsonNode result = run("compare", site.origin(), "--state", state(), "--json").json();
    site.page("/", "/news/page/1/", result.at("/deepPages/0/url").asText());
    assertThat(pagesWithinThreeClicks() - before).isEqualTo(15);
    assertThat(result.get("verdict").asText())
        .contains("from the start page to /news/page/", "would bring 15 pages");
  }

  private long pagesWithinThreeClicks() throws IOException {
    crawl("--pages", folder.resolve("pages.jsonl"));
    return read("pages.jsonl")
        .lines()
        .filter(line -> line.matches(".*\"depth\":[0-3]\\D.*"))
        .count();
  }

  @Test
  void strategiesAreJudgedOnTheWholeGraphOrNotByRank() throws IOException {
    site.page("/", numbered(10));
    Stream.of(numbered(10))
        .forEach(
            path ->
                site.page(path, path + "/a").page(path + "/a", path + "/b").page(path + "/b", "/"));
    Object[] compare = {"compare", site.origin(), "--max-pages", 8, "--state", state(), "--json"};
    assertThat(run(compare).json().get("verdict").asText())
        .contains("cannot be judged from a part")
        .doesNotContain("ahead in PageRank");
    crawl();
    assertThat(run(compare).json().get("verdict").asText())
        .contains("ahead in PageRank")
        .doesNotContain("cannot be judged");
  }

  @Test
  void aStoredCrawlThatSawAnotherSiteIsNoJudge() throws IOException {
    site.page("/");
    crawl();
    site.page("/", numbered(10)).leaves(numbered(10));
    assertThat(
            run("compare", site.origin(), "--max-pages", 5, "--state", state(), "--json")
                .json()
                .get("partialGraph")
                .asBoolean())
        .isTrue();
  }

  @Test
  void aSectionWithASharedMenuDoesNotHideABetterLink() throws IOException {
    String[] section = IntStream.range(0, 110).mapToObj(i -> "/manual/" + i).toArray(String[]::new);
    site.page("/", "/a")
        .page("/a", "/b")
        .page("/b", "/c")
        .page("/c", "/manual/0", "/d")
        .page("/d", "/archive")
        .page("/archive", numbered(130))
        .leaves(numbered(130));
    Stream.of(section).forEach(path -> site.page(path, section));
    assertThat(run("compare", site.origin(), "--json").json().at("/deepPages/0/url").asText())
        .endsWith("/d");
  }

  @Test
  void postsOutsideAnyFolderGoUnderTheirCategory() throws IOException {
    site.page("/", "/category/tea/", "/category/cups/")
        .page("/category/tea/", numbered(60))
        .page("/category/cups/")
        .leaves(numbered(60));
    crawl("--format", "html");
    assertThat(Jsoup.parse(read("out/sitemap.html")).selectFirst("h2 + ul").select("a")).hasSize(1);
  }
}
