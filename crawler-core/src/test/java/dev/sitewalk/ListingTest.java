package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.redirect;
import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.options.PageRule;
import dev.sitewalk.result.Reason;
import dev.sitewalk.sitemap.ChangeFrequency;
import dev.sitewalk.testing.TestSite;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.Test;

class ListingTest extends CrawlFixture {
  private static MockResponse canonical(String href) {
    return html("<link rel=canonical href='" + href + "'>");
  }

  @Test
  void everyUrlMetHasItsReason() {
    site.on(
            "/",
            html(
                links(
                        "/gone",
                        "/old",
                        "/tags",
                        "/pic",
                        "/terms",
                        "/refresh",
                        "https://other.invalid/")
                    + "<a rel='ugc' href=/spam>x</a>"))
        .on("/gone", status(410))
        .on("/old", redirect("/new"))
        .page("/new")
        .on("/tags", html("<p><meta name=Googlebot content=NOINDEX>" + links("/post")))
        .page("/post")
        .on("/pic", typed("image/gif", "GIF89a"))
        .on("/terms", typed("application/pdf", "%PDF"))
        .on("/refresh", html("<meta http-equiv=refresh content='0; url=/new'>"));
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", "/new", "/post", "/terms");
    assertThat(
            Stream.of(
                    "/gone", "/old", "/tags", "/pic", "/refresh", "/spam", "https://other.invalid/")
                .map(result::reason))
        .containsExactly(
            Reason.HTTP_ERROR,
            Reason.REDIRECT,
            Reason.NOINDEX,
            Reason.MEDIA_TYPE,
            Reason.REDIRECT,
            Reason.NOFOLLOW,
            Reason.OUT_OF_SCOPE);
  }

  @Test
  void redirectsAndCanonicalsCostNoClick() {
    site.page("/", "/old", "/far")
        .on("/old", redirect("/red"))
        .on("/red", canonical("/hat"))
        .page("/far", "/hat", "/deep")
        .leaves("/hat", "/deep");
    assertThat(crawl().xml())
        .contains("/</loc><priority>1.0<", "/hat</loc><priority>0.8<", "/deep</loc><priority>0.6<");
  }

  @Test
  void aChainOfCanonicalsListsItsEnd() {
    site.page("/", "/a")
        .on("/a", canonical("/b"))
        .on("/b", html("", "Link: </x>; rel=preload, </c>; title=\"a, b\"; rel=\"canonical\""))
        .page("/c");
    assertThat(crawl().listed()).containsExactly("/", "/c");
  }

  @Test
  void aBadCanonicalLosesNoPage() {
    site.page("/", "/a", "/bb", "/d", "/e/", "/f")
        .on("/a", canonical("/missing"))
        .on("/bb", canonical("/c"))
        .on("/c", canonical("/bb"))
        .on("/d", canonical("file:///d"))
        .on("/e/", canonical("/e"))
        .on("/e", redirect("/e/"))
        .on("/f", html("<p>text<link rel=canonical href=/>"));
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", "/a", "/c", "/d", "/e/", "/f");
    assertThat(result.warnings()).contains("unusable canonical: 4", "outside <head>");
  }

  @Test
  void aCanonicalThatOnlyLacksItsSlashStillCounts() {
    site.page("/", "/red")
        .on("/red", canonical("/hat"))
        .on("/hat", redirect("/hat/"))
        .page("/hat/");
    assertThat(crawl().listed()).containsExactly("/", "/hat/");
  }

  @Test
  void twinsWithTheSameBytesListTheShortest() {
    String[] paths = {"/about/index.html", "/about/", "/About", "/about", "/about?ref=1"};
    site.page("/", paths);
    Stream.of(paths).forEach(path -> site.on(path, html("about us")));
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", "/About");
    assertThat(result.pages().get("/about/").detail()).endsWith("/About");
  }

  @Test
  void callsOutOneCanonicalForEveryPage() {
    site.page("/", "/a", "/b", "/c").otherwise(request -> canonical("/"));
    assertThat(crawl().warnings())
        .contains("Most pages name " + site.origin() + "/ as their canonical");
  }

  @Test
  void namesTheHostThatEveryPageCallsCanonical() {
    site.on("/", canonical("https://www.example.test/"));
    assertThatThrownBy(this::crawl)
        .hasMessageContainingAll("No page can be listed", "publicUrl https://www.example.test");
  }

  @Test
  void callsOutPagesBarredToGooglebot() {
    site.robots("User-agent: Googlebot\nDisallow: /a\n").page("/", "/a").page("/a");
    assertThat(crawl().warnings()).contains("bars to Googlebot: 1");
  }

  @Test
  void lastmodIsBelievedOrAbsent() {
    String stated = "<meta property=article:modified_time content=2020-05-06T09:00:00+02:00>";
    site.page("/", "/header", "/stamped", "/epoch", "/future", "/day")
        .on("/header", html("c", "Last-Modified: Tue, 23 Dec 2008 18:00:15 GMT"))
        .on(
            "/stamped",
            html(
                stated,
                "Last-Modified: Sat, 01 Jun 2024 10:00:00 GMT",
                "Date: Sat, 01 Jun 2024 10:00:01 GMT"))
        .on("/epoch", html("a", "Last-Modified: Thu, 01 Jan 1970 00:00:01 GMT"))
        .on("/future", html("b", "Last-Modified: Thu, 02 Jan 2025 00:00:00 GMT"))
        .on(
            "/day",
            html(
                "<script type=application/ld+json>{\"dateModified\": \"2021-03-04T10:00\"}</script>"));
    assertThat(
            Stream.of("/", "/header", "/stamped", "/epoch", "/future", "/day")
                .map(crawl()::lastmod))
        .containsExactly(
            null, "2008-12-23T18:00:15Z", "2020-05-06T07:00:00Z", null, null, "2021-03-04");
  }

  @Test
  void callsOutLookalikesAndASiteWithNoDates() {
    site.page("/", "/x", "/y").otherwise(request -> html("<title>A \n  B</title>same"));
    Result result = crawl(options().keep("/x").keep("/y"));
    assertThat(result.warnings()).contains("as another page: 1", "none has a lastmod yet");
    assertThat(result.pages().get("/x").title()).isEqualTo("A B");
  }

  @Test
  void theOwnersRulesWinOverDepth() {
    site.page("/", "/news/a").page("/news/a");
    String xml =
        crawl(
                options()
                    .rule(new PageRule("/news/", 0.95, null))
                    .rule(new PageRule("*", null, ChangeFrequency.DAILY)))
            .xml();
    assertThat(xml)
        .contains(
            "/news/a</loc><changefreq>daily</changefreq><priority>0.95<",
            "daily</changefreq><priority>1.0<");
  }

  @Test
  void aPageThatSaysNofollowIsAnInlinkThatIsNotFollowed() {
    String link = TestSite.links("/target");
    site.page("/", "/header", "/plain", "/tag", "/target")
        .leaves("/target")
        .on("/header", TestSite.html("A" + link, "X-Robots-Tag: nofollow", "ETag: \"1\""))
        .on("/plain", TestSite.html("<title>B</title>B" + link))
        .on("/tag", TestSite.html("<title>C</title><meta name=robots content=nofollow>C" + link));
    crawl();
    try (StoredSite stored = stored()) {
      assertThat(stored.latest().inlinks(site.origin() + "/target"))
          .extracting(each -> each.source().replace(site.origin(), "") + " " + each.followed())
          .containsExactly("/ true", "/header false", "/plain true", "/tag false");
    }
  }
}
