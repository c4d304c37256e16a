package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.result.Run;
import dev.sitewalk.testing.TestSite;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhyCommandTest extends CommandFixture {
  @BeforeEach
  void crawled() {
    site.robots("User-agent: *\nDisallow: /admin")
        .page("/", "/shop/", "/admin", "/cart")
        .page("/shop/", "/old", "red", "tags")
        .on("/old", TestSite.redirect("/shop/hats"))
        .on("/shop/hats", html("hats", "Last-Modified: Mon, 01 Jan 2024 10:00:00 GMT"))
        .on("/shop/red", html("<link rel=canonical href=hats>"))
        .on("/shop/tags", html("", "X-Robots-Tag: noindex"));
    crawl("--exclude", "/cart", "--public-url", "https://example.test");
    site.forget();
  }

  @Test
  void afterARefusedRunItAnswersForThePublishedSitemap() {
    site.on("/", html("<meta name=robots content=noindex>"));
    assertThat(crawl("--exclude", "/cart", "--public-url", "https://example.test").code())
        .isEqualTo(1);
    site.forget();
    assertThat(why("example.test/"))
        .containsSubsequence(
            "https://example.test/ is listed.",
            "was refused and has changed nothing",
            "In that crawl, https://example.test/ is not listed (noindex)");
  }

  private String why(String url) {
    Run run = run("why", url, "--state", state());
    assertThat(site.requests()).isEmpty();
    return run.out() + run.err();
  }

  @ParameterizedTest
  @CsvSource({
    "/admin,robots.txt line 2 says Disallow: /admin",
    "/cart,matches --exclude /cart",
    "/shop/red,names https://example.test/shop/hats as canonical",
    "/shop/tags,carries X-Robots-Tag: noindex"
  })
  void givesTheExactCause(String path, String cause) {
    assertThat(why(site.origin() + path)).contains("is not listed", cause);
  }

  @Test
  void showsThePathTheLinksAndTheDatesSource() {
    assertThat(why("example.test/shop/hats"))
        .containsSubsequence(
            "is listed",
            "2024-01-01T10:00:00Z, from the Last-Modified header",
            "2 clicks",
            "test/\n",
            "/shop/\n",
            "/old (redirects)",
            "/shop/hats\n",
            "Linked from 1 page");
  }

  @Test
  void saysWhatChangedAndWhen() {
    site.on("/shop/hats", html("<title>Hats</title><p>caps<p>berets<img src=a.png>"));
    crawl("--exclude", "/cart", "--public-url", "https://example.test");
    site.forget();
    assertThat(why("example.test/shop/hats"))
        .contains("the title, 2 text blocks, 1 image, seen at " + clock.instant());
  }

  @Test
  void nearMatchesWeighTheQueryToo() {
    site.page("/", "/w?id=about", "/w?id=fruit:apple").leaves("/w?id=about", "/w?id=fruit:apple");
    clock.advance(Duration.ofMinutes(1));
    crawl();
    site.forget();
    assertThat(why(site.origin() + "/w?id=fruit%3Aaple"))
        .contains("/w?id=fruit:apple")
        .doesNotContain("about");
  }

  @Test
  void suggestsNearMatchesForAUrlNeverMet() {
    assertThat(why("example.test/shop/Hat"))
        .containsSubsequence("never met", "Near matches:", "/shop/hats");
    assertThat(why("example.test/admin/x")).contains("never met", "Disallow: /admin");
    assertThat(why("other.test/")).contains("No finished crawl of https://other.test");
  }
}
