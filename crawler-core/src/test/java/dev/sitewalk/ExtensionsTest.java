package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.internal.page.Hreflang;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExtensionsTest extends CrawlFixture {
  private Result crawlWith(Extension extension) {
    return crawl(options().publicUrl("https://example.test").extensions(Extensions.of(extension)));
  }

  private static List<String> all(String xml, String pattern) {
    return Pattern.compile(pattern)
        .matcher(xml.replace("https://example.test", ""))
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  private static String jsonLd(String json) {
    return "<script type=application/ld+json>" + json.replace('\'', '"') + "</script>";
  }

  @Test
  void imagesAreTheRealOnesEvenAfterA304() {
    site.tagged(
        "/",
        """
        <nav><img src=/logo.png></nav><img src=/blank.gif data-src=/lazy.jpg><img src=/t?id=1 width=1 height=1><img src=/placeholder.png>
        <img srcset="/s,1.jpg 400w, /l,2.jpg 1200w"><picture><source srcset="/p.webp, /p2.webp 2x"><img src="data:,"></picture><img src="//cdn.invalid/a b.jpg?utm_x=1">
        <img class="avatar photo" src=/ann.jpg><img src=/flag.png width=32 height=20>
        """);
    crawl(options().publicUrl("https://example.test"));
    String downloaded = crawlWith(Extension.IMAGES).xml();
    assertThat(crawlWith(Extension.IMAGES).xml()).isEqualTo(downloaded);
    assertThat(site.bodies()).isZero();
    assertThat(all(downloaded, "<image:loc>(.*?)<"))
        .containsExactly(
            "/lazy.jpg", "/l,2.jpg", "/p2.webp", "http://cdn.invalid/a%20b.jpg?utm_x=1");
  }

  @Test
  void hreflangKeepsOnlyListedPairsThatLinkBack() {
    String head =
        Stream.of("en", "de", "fr", "it", "es_MX")
            .map(code -> "<link rel=alternate hreflang=" + code + " href=/" + code + ">")
            .collect(joining());
    site.page("/", "/en")
        .on("/en", html(head))
        .on("/de", html("de", "Link: </en>; rel=alternate; hreflang=en"))
        .page("/fr")
        .on("/it", html(head, "X-Robots-Tag: noindex"))
        .on("/es_MX", html("<link rel=alternate hreflang=en href=/en>"));
    Result result = crawlWith(Extension.HREFLANG);
    assertThat(
            result
                .xml()
                .lines()
                .filter(line -> line.contains("hreflang"))
                .map(line -> all(line, "<loc>(.*?)<") + " " + all(line, "hreflang=\"(.*?)\"")))
        .containsExactly("[/de] [de, en]", "[/en] [de, en]");
    assertThat(result.pages().get("https://example.test/en").detail())
        .contains("/fr does not link back", "/it is not listed", "'es_MX' is no language code");
  }

  @Test
  void videosComeFromThreeSourcesAndAreNeverPadded() {
    String page = "<title>Page</title><meta name=description content=About>";
    site.page("/", "/json", "/og", "/tag", "/lacking")
        .on(
            "/json",
            html(
                jsonLd(
                        "{'video':{'@type':'VideoObject','name':'A','description':'d','thumbnailUrl':['/t.jpg'],'embedUrl':'/play','duration':'PT1M5S'}}")
                    + "<video src=/a.mp4></video>"))
        .on(
            "/og",
            html(
                page
                    + "<meta property=og:video content=/b.mp4><meta property=og:image content=/t.jpg>"))
        .on(
            "/tag",
            html(
                page
                    + "<video poster=/t.jpg><source src=/c.webm></video><video autoplay loop src=/backdrop.mp4></video>"))
        .on(
            "/lacking",
            html(page + jsonLd("{'@type':'VideoObject','name':'D','contentUrl':'/d.mp4'}")));
    Result result = crawlWith(Extension.VIDEOS);
    assertThat(all(result.xml(), "<video:(?:content_loc|player_loc|duration)>(.*?)<"))
        .containsExactly("/play", "65", "/b.mp4", "/c.webm");
    assertThat(result.warnings())
        .contains("/lacking (a video lacks a description and a thumbnail)");
  }

  @Test
  void newsHoldsTheLastTwoDaysInItsOwnFile() throws IOException {
    String article =
        "<html lang=zh-Hant>"
            + jsonLd(
                "{'@graph':[{'@type':'NewsArticle','headline':'H','datePublished':'%s','publisher':{'@id':'#org'}},{'@id':'#org','name':'Daily'}]}");
    site.tagged("/", links("/new", "/old", "/nameless"))
        .tagged("/new", article.formatted("2024-12-31T08:00:00+08:00"))
        .tagged("/old", article.formatted("2024-12-29T23:00:00Z"))
        .tagged(
            "/nameless",
            "<title>T</title><meta property=article:published_time content=2024-12-31>");
    Result result = crawlWith(Extension.NEWS);
    Path news = sitemap().resolveSibling("sitemap-news.xml");
    assertThat(all(Files.readString(news), ">([^<\n]+)<"))
        .containsSubsequence("/new", "Daily", "zh-tw", "2024-12-31T00:00:00Z", "H")
        .doesNotContain("/old", "/nameless");
    assertThat(result.warnings()).contains("newsName");

    clock.advance(Duration.ofDays(2));
    crawlWith(Extension.NEWS);
    assertThat(Files.readString(news))
        .as("never empty")
        .containsOnlyOnce("<url>")
        .doesNotContain("<news:news>");
  }

  @Test
  void imagesAndNewsThatThePageWithholdsAreLeftOut() {
    String article =
        "<html lang=en><img src=/a.jpg>"
            + jsonLd(
                "{'@type':'NewsArticle','headline':'Tea &amp; cake','datePublished':'2025-01-01','publisher':'Us'}");
    site.on("/", TestSite.html(article));
    assertThat(crawlWith(Extension.IMAGES).xml()).contains("a.jpg");
    crawlWith(Extension.NEWS);
    assertThat(sitemap().resolveSibling("sitemap-news.xml")).content().contains(">Tea &amp; cake<");

    site.on(
        "/",
        TestSite.html(
            "<meta name=Googlebot-News content=noindex>" + article, "X-Robots-Tag: noimageindex"));
    assertThat(crawlWith(Extension.IMAGES).xml()).contains("<loc>").doesNotContain("a.jpg");
    crawlWith(Extension.NEWS);
    assertThat(sitemap().resolveSibling("sitemap-news.xml")).content().doesNotContain("cake");
  }

  @Test
  void hreflangCodesAreThoseOfIso() {
    assertThat(List.of("de", "en-GB", "zh-Hant-TW", "fil", "X-Default"))
        .allMatch(Hreflang::isValid);
    assertThat(List.of("en-UK", "jp", "eng", "en_US", "de-EU", "es-419"))
        .noneMatch(Hreflang::isValid);
  }
}
