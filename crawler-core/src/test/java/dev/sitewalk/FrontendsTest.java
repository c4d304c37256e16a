package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.options.Extensions;
import dev.sitewalk.result.Reason;
import dev.sitewalk.sitemap.Extension;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What frameworks and hosts serve, read without a browser. */
class FrontendsTest extends CrawlFixture {
  private static final String STREAMED =
      "<title>Hat</title><main><!--$?--><template id=B:0></template>Loading…<!--/$--></main><div hidden id=S:0>%s</div>";

  @Test
  void aStreamedCanonicalRobotsTagAndRefreshCount() {
    site.page("/", "/hat", "/red", "/hidden", "/cap")
        .page("/hat")
        .on("/red", html(STREAMED.formatted(prose(1) + "<link rel=canonical href=/hat>")))
        .on("/hidden", html(STREAMED.formatted(prose(2) + "<meta name=robots content=noindex>")))
        .on(
            "/cap",
            html(
                STREAMED.formatted(
                    prose(3).repeat(9) + "<meta http-equiv=refresh content='1;url=/hat'>")));
    Result result = crawl();
    assertThat(Stream.of("/red", "/hidden", "/cap").map(result::reason))
        .containsExactly(Reason.CANONICAL, Reason.NOINDEX, Reason.REDIRECT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
   <meta http-equiv=refresh content='3;url=/new'>Moved                            | true
   <meta http-equiv=refresh content='60;url=/new'>Moved                           | false
   <meta http-equiv=refresh content='3;url=/new'><img src=/slide.jpg>             | false
   <script>window.location = "/new";</script>Moved                                | true
   <script>location.replace('/new' + location.search + location.hash)</script>    | true
   <script>if (old) location = '/new'</script>Welcome to our page                 | false
   <script>location = '/new'</script><script src=/app.js></script>Welcome         | false
   """)
  void aStubThatSendsVisitorsOnIsARedirect(String markup, boolean redirects) {
    site.page("/", "/old", "/new").page("/new").on("/old", html(markup));
    assertThat(crawl().reason("/old")).isEqualTo(redirects ? Reason.REDIRECT : null);
  }

  @Test
  void withNoBrowserAnEmptyShellFailsAndAPageWithTextGetsAHint() {
    site.on("/", html("<div id=root></div><script src=/app.js></script>"));
    assertThatThrownBy(this::crawl)
        .hasMessageContainingAll(
            "scripts and no links", "crawler-render", "no sitemap was written");
    assertThatThrownBy(() -> crawl(options().noRender())).hasMessageContaining("needs renderAuto");
    site.on(
        "/",
        html(
            "<h1>Library</h1>"
                + prose(1).repeat(9)
                + "<a href=#/about>About</a><script src=/menu.js></script>"));
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/");
    assertThat(result.warnings()).contains("scripts and no links", "#/about");
  }

  @Test
  void stagingLiftsWhatEveryPageGetsAndNoMore() {
    String tag = "<meta name=robots content='noindex, nofollow'>";
    String header = "X-Robots-Tag: noindex";
    site.robots("User-agent: *\r\nDisallow: / # all\r\nDisallow: /cart")
        .tagged("/", tag + links("/a", "/draft", "/file", "/cart"), header)
        .tagged("/a", tag + prose(1), header)
        .tagged("/draft", tag + "<meta name=robots content=noindex>" + prose(2), header)
        .tagged("/file", tag + prose(3), "X-Robots-Tag: none");
    assertThatThrownBy(this::crawl).hasMessageContaining("use staging");
    assertThatThrownBy(() -> crawl(options().ignoreRobots(true)))
        .hasMessageContaining("use staging");
    for (int run = 0; run < 2; run++) {
      Result result = crawl(options().staging(true));
      assertThat(result.listed()).containsExactly("/", "/a");
      assertThat(result.pages().get("/cart").detail()).contains("line 3");
    }
    assertThatThrownBy(() -> crawl(options().ignoreRobots(true)))
        .hasMessageContaining("No page can be listed");
  }

  @Test
  void hreflangIsSuggestedAndKeepsAnXDefaultThatRedirectsByLanguage() {
    String head =
        "<link rel=alternate hreflang=en href=/en/><link rel=alternate hreflang=de href=/de/><link rel=alternate hreflang=x-default href=/>";
    site.on("/", status(302, "Location: /en/"))
        .on("/en/", html(head + prose(1)))
        .on("/de/", html(head + prose(2)));
    assertThat(crawl().warnings()).contains("hreflang puts those");
    Result result = crawl(options().extensions(Extensions.of(Extension.HREFLANG)));
    assertThat(result.xml().lines().filter(line -> line.contains("x-default"))).hasSize(2);
    assertThat(result.warnings()).doesNotContain("hreflang");
  }

  @ParameterizedTest
  @ValueSource(strings = {"media", "lang", "type", "hreflang"})
  void googleIgnoresACanonicalWithAnotherAttribute(String name) {
    site.page("/", "/tag", "/header")
        .on("/tag", html("<link rel=canonical href=/ " + name + "=x>" + prose(1)))
        .on("/header", html(prose(2), "Link: </>; rel=canonical; " + name + "=x"));
    Result result = crawl();
    assertThat(result.listed()).hasSize(3);
    assertThat(result.pages().get("/tag").detail()).contains("has the attribute " + name);
  }

  @Test
  void theIndexNamesNoSitemapOfAnotherSite() {
    site.page("/", "/a");
    assertThatThrownBy(() -> crawl(options().addSitemap("https://forum.example/sitemap.xml")))
        .hasMessageContaining("Name it in robots.txt");
    assertThat(site.asked()).doesNotContain("/a");
  }
}
