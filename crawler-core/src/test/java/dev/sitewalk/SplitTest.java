package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.prose;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Split;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SplitTest extends CrawlFixture {
  private List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(sitemap().getParent())) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @BeforeEach
  void sections() {
    String[] paths = {
      "/about", "/blog/", "/blog/a", "/blog/b", "/Shop/a", "/shop/b", "/an-article/"
    };
    site.page("/", paths).leaves(paths);
  }

  @Test
  void eachSectionGetsAFileAndGivesItUpAgain() throws IOException {
    Result split = crawl(options().split(Split.SECTION).priorities(false));
    assertThat(files())
        .containsExactly(
            "sitemap-blog.xml",
            "sitemap-pages.xml",
            "sitemap-shop-2.xml",
            "sitemap-shop.xml",
            "sitemap.xml");
    assertThat(split.xml()).contains(site.origin() + "/sitemap-blog.xml");
    assertThat(sitemap().resolveSibling("sitemap-pages.xml"))
        .content()
        .contains("/an-article/")
        .doesNotContain("priority", "/blog/");
    assertThat(crawl(options().split(Split.SECTION).priorities(false)).publication().changed())
        .isFalse();
    crawl();
    assertThat(files()).containsExactly("sitemap.xml");
  }

  @Test
  void anotherSitemapUnderASectionsNameIsLeftAlone() throws IOException {
    Path blog = sitemap().resolveSibling("sitemap-blog.xml");
    String own = crawl(Crawler.of(options().unlist("/about").build()), blog).xml();
    crawl(options().split(Split.SECTION));
    assertThat(files()).contains("sitemap-blog-2.xml");
    crawl();
    assertThat(blog).hasContent(own);
  }

  @Test
  void theShrinkGuardReadsEverySection() {
    crawl(options().split(Split.SECTION));
    site.page("/", "/about");
    assertThatThrownBy(() -> crawl(options().split(Split.SECTION)))
        .hasMessageContaining("lose 6 of the 8");
  }

  @Test
  void languagesGoByWhatPagesDeclare() throws IOException {
    site.on("/about", html("<html lang=de-AT>" + prose(1)))
        .on("/blog/a", html("<html lang=DE>" + prose(2)))
        .on("/blog/b", html("<html lang='../x'>" + prose(3)));
    crawl(options().split(Split.LANGUAGE));
    assertThat(files()).containsExactly("sitemap-de.xml", "sitemap-pages.xml", "sitemap.xml");
    assertThat(sitemap().resolveSibling("sitemap-de.xml")).content().contains("/about", "/blog/a");
  }

  @Test
  void anAddedSitemapIsNamedAndNeverCountedAsLost() throws IOException {
    Files.createDirectories(sitemap().getParent());
    Files.writeString(
        sitemap().resolveSibling("forum.xml"),
        Stream.of(numbered(50))
            .map(path -> "<url><loc>" + site.origin() + path + "</loc></url>")
            .collect(joining("", "<urlset>", "</urlset>")));
    CrawlOptions.Builder options = options().addSitemap(site.origin() + "/forum.xml");
    assertThat(crawl(options).xml()).contains("/sitemap-part-1.xml</loc>", "/forum.xml</loc>");
    site.page("/about", "/new").page("/new");
    assertThat(crawl(options).listed()).contains("/new");
    crawl();
    assertThat(files()).containsExactly("forum.xml", "sitemap.xml");
  }
}
