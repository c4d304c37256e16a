package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.redirect;
import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.Reason;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The site's own sitemap gives seeds by default. */
class SiteSitemapTest extends CrawlFixture {
  @BeforeEach
  void aShopWhosePagerIsAScript() {
    site.page("/", "/a", "/b")
        .leaves("/a", "/b", "/c", "/d")
        .robots("Sitemap: " + site.origin() + "/sitemap.xml");
  }

  private String urlset(String... paths) {
    return Stream.of(paths)
        .map(path -> "<url><loc>" + site.origin() + path + "</loc></url>")
        .collect(joining("", "<urlset>", "</urlset>"));
  }

  private void serve(String path, String xml) {
    site.on(path, typed("application/xml", xml));
  }

  @Test
  void itAddsPagesAndTheSummarySaysWhatItAddedAndMisses() {
    serve("/sitemap.xml", urlset("/", "/a", "/c", "/d"));
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", "/a", "/b", "/c", "/d");
    assertThat(result.warnings())
        .contains("added 2 pages", "seed sitemap misses: 1, namely " + site.origin() + "/b");
    assertThat(crawl(options().siteSitemap(false)).listed()).containsExactly("/", "/a", "/b");
    assertThat(site.asked()).doesNotContain("/sitemap.xml");
  }

  @Test
  void itsPagesOutliveItForAsLongAsTheyCanBeListed() {
    serve("/sitemap.xml", urlset("/c", "/d"));
    serve("/sitemap.xml", crawl().xml());
    site.remove("/d");
    assertThat(crawl().listed()).containsExactly("/", "/a", "/b", "/c");
    for (int run = 0; run < 5; run++) {
      crawl(options().maxDepth(3).force(true));
    }
    assertThat(crawl().listed()).contains("/c");
    assertThat(site.asked()).doesNotContain("/d");
  }

  @Test
  void aPageThatItDropsIsForgotten() {
    serve("/sitemap.xml", urlset("/c", "/d"));
    crawl();
    serve("/sitemap.xml", urlset("/c"));
    assertThat(crawl().listed()).containsExactly("/", "/a", "/b", "/c");
  }

  @Test
  void ourOwnKeepsNoUnlinkedPageAlive() {
    serve("/sitemap.xml", crawl().xml());
    site.page("/", "/a");
    assertThat(crawl().listed()).containsExactly("/", "/a");
  }

  @Test
  void theFileThatIsAboutToBeReplacedCountsToo() throws IOException {
    Files.createDirectories(sitemap().getParent());
    Files.writeString(sitemap(), urlset("/", "/c"));
    assertThat(crawl().listed()).contains("/c");
    assertThat(crawl().listed()).contains("/c");
  }

  @Test
  void oneThatIsDownFailsNothingAndLosesNothing() {
    serve("/sitemap.xml", urlset("/c"));
    crawl();
    site.on("/sitemap.xml", status(503, "Retry-After: 600"));
    Result result = crawl();
    assertThat(result.listed()).contains("/c");
    assertThat(result.summary().failed()).isZero();
    assertThat(result.warnings()).contains("was not read for seeds", "HTTP 503");
  }

  @Test
  void noOtherHostIsAsked() {
    try (TestSite other = new TestSite("localhost", server -> {})) {
      site.robots(
              Stream.of(
                      other.origin() + "/1.xml",
                      site.origin() + "/index.xml",
                      site.origin() + "/moved.xml")
                  .map(url -> "Sitemap: " + url)
                  .collect(joining("\n")))
          .on("/moved.xml", redirect(other.origin() + "/2.xml"));
      serve(
          "/index.xml",
          "<sitemapindex><sitemap><loc>"
              + other.origin()
              + "/3.xml</loc></sitemap></sitemapindex>");
      assertThat(crawl().listed()).hasSize(3);
      assertThat(other.requests()).isEmpty();
    }
  }

  @Test
  void junkInItIsJudgedLikeAnyOtherUrl() {
    serve("/sitemap.xml", urlset("/a?sort=price"));
    site.on("/a", html("<title>Teas</title>" + prose("teas") + links("/b", "/c")))
        .on("/a?sort=price", html("<title>Teas</title>" + prose("teas") + links("/c")));
    assertThat(crawl().reason("/a?sort=price")).isEqualTo(Reason.VIEW);
  }

  @Test
  void sitemapsThatItListsAsPagesAreRead() {
    serve("/sitemap.xml", urlset("/post-sitemap0.xml", "/sitemap.xml"));
    serve("/post-sitemap0.xml", urlset("/d"));
    assertThat(crawl().listed()).containsExactly("/", "/a", "/b", "/d");
  }

  @Test
  void aComparisonGoesByLinks() {
    serve("/sitemap.xml", urlset("/c"));
    try (Crawl crawl = Crawler.of(options().build()).runEach(List.of(Strategy.BFS, Strategy.DFS))) {
      assertThat(crawl.summary().listed()).isEqualTo(3);
    }
  }
}
