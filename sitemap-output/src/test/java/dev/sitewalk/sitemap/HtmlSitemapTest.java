package dev.sitewalk.sitemap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlSitemapTest {
  @TempDir private Path folder;

  private String write(int linksPerPage, Map<String, String> titles) throws IOException {
    SitemapOptions options =
        SitemapOptions.at(folder).withFormats(Set.of(Format.HTML)).withMaxUrlsPerFile(linksPerPage);
    try (SitemapWriter writer = SitemapWriter.open(options)) {
      for (Map.Entry<String, String> page : new TreeMap<>(titles).entrySet()) {
        writer.add(
            SitemapEntry.builder("https://a.test" + page.getKey())
                .title(page.getValue() + " | Tea Shop")
                .build());
      }
      writer.publish();
    }
    return Files.readString(folder.resolve("sitemap.html"));
  }

  @Test
  void sectionsHaveTitlesAndJumpLinksAndNumbersCountUp() throws IOException {
    String html =
        write(
            1000,
            Map.of(
                "/",
                "Home",
                "/ch/",
                "Chapters",
                "/ch/10",
                "Ten",
                "/ch/9",
                "Nine",
                "/faq/a",
                "Same",
                "/faq/b",
                "Same",
                "/faq/index.html",
                "שאלות"));
    assertThat(html)
        .containsSubsequence(
            "<a href=\"#section-2\">Chapters</a>",
            "<h2 id=\"section-2\" dir=\"auto\">Chapters</h2>",
            ">Nine<",
            ">Ten<",
            ">שאלות</h2>",
            "Same</a> <small>faq/a</small>")
        .doesNotContain("Tea Shop");
  }

  @Test
  void pagesWithinOneSectionAreToldApart() throws IOException {
    assertThat(
            write(2, Map.of("/ch/1", "One", "/ch/2", "Two", "/ch/10", "Ten", "/ch/11", "Eleven")))
        .contains("Page 1: ch, One to Two", "Page 2: ch, Ten to Eleven");
  }
}
