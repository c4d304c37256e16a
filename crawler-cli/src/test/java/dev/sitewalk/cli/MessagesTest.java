package dev.sitewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.result.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A cause that is in plain view is named. */
class MessagesTest extends CommandFixture {
  @Test
  void gzipRemovesTheFileThatRobotsTxtNames() {
    site.page("/").robots("Sitemap: " + site.origin() + "/sitemap.xml");
    crawl();
    assertThat(crawl("--gzip").err())
        .contains("/sitemap.xml, but --gzip has changed")
        .doesNotContain("another sitemap");
  }

  @Test
  void aSitemapInAFolderCannotCoverTheSite() {
    site.page("/");
    assertThat(crawl().err()).doesNotContain("covers only");
    assertThat(crawl("--sitemap-url", site.origin() + "/maps/").err())
        .contains("/maps/sitemap.xml covers only its own folder");
  }

  @Test
  void anHtmlPageIsOneFault() throws IOException {
    assertThat(run("validate", file("s.xml", "<!doctype html><html><p>A & B<br>")).out())
        .hasLineCount(1)
        .contains("is an HTML page");
  }

  @Test
  void aFaultOfEveryUrlIsCounted() throws IOException {
    Path file =
        file(
            "s.txt",
            IntStream.range(0, 500)
                .mapToObj(i -> "https://example.com/" + i + "#top\n")
                .collect(Collectors.joining()));
    Run run = run("validate", file);
    assertThat(run.out()).hasLineCount(11).contains("490 more of this kind");
    assertThat(run.err()).contains("500 faults");
  }

  @Test
  void whyTakesAnAddressAsABrowserShowsIt() {
    site.page("/", "/it%27s", "/find?q=%FCber").leaves("/it%27s", "/find?q=%FCber");
    crawl();
    for (String typed : List.of("/it's", "/find?q=über")) {
      assertThat(run("why", site.origin() + typed, "--state", state()).out())
          .contains(" is listed.");
    }
    assertThat(run("why", site.origin() + "/\uFFFD\uFFFDber", "--state", state()).err())
        .contains("LC_ALL");
  }
}
