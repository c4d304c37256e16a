package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.redirect;
import static dev.sitewalk.testing.TestSite.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Reason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScopeTest extends CrawlFixture {
  @Test
  void staysAtOrBelowTheTypedDirectory() {
    site.page("/docs/index.html", "a", "/blog/", "/docs-old/").leaves("/docs/a", "/blog/");
    Result result = crawl(options("/docs/index.html"));
    assertThat(result.listed()).containsExactly("/docs/a", "/docs/index.html");
    assertThat(result.reason("/docs-old/")).isEqualTo(Reason.OUT_OF_SCOPE);
  }

  @Test
  void aRedirectIntoTheDirectoryNarrowsTheScope() {
    site.on("/docs", redirect("/docs/v2/"))
        .page("/docs/v2/", "/docs/v1/", "/blog/")
        .leaves("/docs/v1/", "/blog/");
    assertThat(crawl(options("/docs")).listed()).containsExactly("/docs/v1/", "/docs/v2/");
  }

  @Test
  void aRedirectOrRefreshOutOfTheDirectoryWidensIt() {
    site.on("/a/old/", html("<meta http-equiv=refresh content='0;url=/a/new/'>"))
        .page("/a/new/", "/a/x", "/b")
        .leaves("/a/x", "/b");
    assertThat(crawl(options("/a/old/")).listed()).containsExactly("/a/new/", "/a/x");
  }

  @Test
  void aStartThatLeavesTheDomainFailsAndNamesTheTarget() {
    site.on("/", redirect("https://elsewhere.invalid/"));
    assertThatThrownBy(this::crawl)
        .hasMessageContaining("another site, https://elsewhere.invalid/");
  }

  @Test
  void aStartThatFailsLeavesNoFile() {
    site.on("/", status(404));
    assertThatThrownBy(this::crawl)
        .isInstanceOf(CrawlException.class)
        .hasMessageContaining("HTTP 404");
    assertThat(folder.resolve("state")).isEmptyDirectory();
    assertThat(sitemap()).doesNotExist();
  }

  @Test
  void linksToTwinsAreLinksToTheSite() {
    site.page("/", site.origin().replace("http:", "https:") + "/a", "http://example.test/shop/b")
        .leaves("/a", "/b");
    assertThat(crawl(options().publicUrl("https://www.example.test/shop")).listed())
        .containsExactly(
            "https://www.example.test/shop/",
            "https://www.example.test/shop/a",
            "https://www.example.test/shop/b");
  }

  @Test
  void aRedirectToAStrippedParameterIsNoLoop() {
    site.page("/", "/p").on("/p", redirect("/p?lang=en")).page("/p?lang=en");
    assertThat(crawl(options().stripParam("*")).listed()).containsExactly("/", "/p?lang=en");
  }

  @Test
  void theStartPageIsListedOnTheSmallestBudget() {
    site.on("/", redirect("/en/")).page("/en/", "/a");
    assertThat(crawl(options().maxPages(1)).listed()).containsExactly("/en/");
  }

  @Test
  void canonicalsOnATwinAreCalledOut() {
    String twin = site.origin().replace("http:", "https:");
    site.on("/", html("<link rel=canonical href=" + twin + "/>"));
    assertThat(crawl().warnings()).contains("publicUrl " + twin);
    assertThat(crawl(options().publicUrl(twin)).warnings()).doesNotContain("canonical");
  }

  @Test
  void patternsExcludeIncludeAndUnlist() {
    site.page("/", "/jobs?page=2", "/cart/x", "/blog/a")
        .page("/jobs?page=2", "/jobs/9")
        .leaves("/jobs/9", "/cart/x", "/blog/a");
    Result result = crawl(options().exclude("/cart/").unlist("/*?page="));
    assertThat(result.listed()).containsExactly("/", "/blog/a", "/jobs/9");
    assertThat(result.pages().get("/cart/x").detail()).contains("exclude /cart/");
    assertThat(site.asked()).doesNotContain("/cart/x");

    assertThat(crawl(options().include("/blog/")).listed()).containsExactly("/blog/a");
  }

  @Test
  void robotsTxtHoldsForOddUrlsAndEveryHop() {
    site.robots(
        "\uFEFFUser-agent: other\nDisallow: /p\n\nUser-agent: *\r\nDisallow: /p\r\nAllow: /pub\r\nDisallow: /list[\r\nDisallow: /café\r\n");
    site.page("/", "/p?a|b", "/go", "/pub", "/list[1]", "/café")
        .on("/go", redirect("/private"))
        .page("/pub");
    Result result = crawl();
    assertThat(site.asked()).containsExactlyInAnyOrder("/", "/go", "/pub");
    assertThat(result.pages().get("/private").detail())
        .isEqualTo("robots.txt line 5 says Disallow: /p");
  }

  @ParameterizedTest
  @ValueSource(ints = {429, 500, 503})
  void anUnansweredRobotsTxtStopsTheRun(int status) {
    site.on("/robots.txt", status(status)).page("/");
    assertThatThrownBy(this::crawl).hasMessageContainingAll("robots.txt", String.valueOf(status));
    assertThat(site.asked()).isEmpty();
    assertThat(crawl(options().ignoreRobots(true)).listed()).containsExactly("/");
  }

  @Test
  void readsRobotsTxtUpToItsLimit() {
    site.robots("User-agent: *\nDisallow: /a\n" + "# padding\n".repeat(60_000) + "Disallow: /b\n")
        .page("/", "/a", "/b")
        .leaves("/a", "/b");
    assertThat(crawl().listed()).containsExactly("/", "/b");
    assertThat(notices).singleElement().asString().contains("500 KiB");
  }

  @Test
  void aHugeCrawlDelayIsRefusedWithItsCost() {
    site.robots("User-agent: *\nCrawl-delay: 86400\n").page("/");
    assertThatThrownBy(this::crawl)
        .hasMessageContainingAll("Crawl-delay", "100 days", "ignoreRobots");
  }

  @Test
  void aUrlOf2048CharactersIsNotFetched() {
    String longest = "/" + "a".repeat(2046 - site.origin().length());
    site.page("/", longest, longest + "a").page(longest);
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", longest);
    assertThat(result.reason(longest + "a")).isEqualTo(Reason.TOO_LONG);
  }
}
