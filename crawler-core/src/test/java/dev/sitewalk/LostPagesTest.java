package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.redirect;
import static dev.sitewalk.testing.TestSite.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.Finding;
import dev.sitewalk.sitemap.SitemapOptions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LostPagesTest extends BaselineFixture {
  /** Publishes, and returns the findings to fail on as "path" or "path > successor". */
  private List<String> failing(CrawlOptions.Builder options) {
    try (Crawl crawl = Crawler.of(options.build()).withTarget(SitemapOptions.at(sitemap())).run()) {
      crawl.writeSitemap(sitemap());
      var unused = crawl.check();
      return crawl.findingsToFailOn().stream()
          .map(
              finding ->
                  finding.url()
                      + (finding.kind() == Finding.Kind.LOST_PAGE && !finding.pages().isEmpty()
                          ? " > " + finding.pages().get(0)
                          : ""))
          .map(line -> line.replace(live.origin(), "").replace(site.origin(), ""))
          .sorted()
          .toList();
    }
  }

  private List<String> lost() {
    return failing(againstLive().failOn(Finding.Kind.LOST_PAGE));
  }

  /** Builds the site without its first few pages. */
  private void drop(int pages, String... more) {
    site.remove(PATHS);
    build(
        site, Stream.concat(Stream.of(PATHS).skip(pages), Stream.of(more)).toArray(String[]::new));
  }

  @Test
  void aPageIsLostUnlessItIsRedirectedToAPageOrDeclaredGone() {
    drop(5);
    site.on("/p1", redirect("/p7"))
        .on("/p2", status(410))
        .on("/p3", redirect("/nowhere"))
        .on("/p4", redirect("/"));
    assertThat(lost()).containsExactly("/p0", "/p3");
  }

  @Test
  void manyPagesThatAreSentToTheStartAreLost() {
    drop(4);
    Stream.of(PATHS).limit(4).forEach(path -> site.on(path, redirect("/")));
    assertThat(lost()).containsExactly("/p0", "/p1", "/p2", "/p3");
  }

  @Test
  void soIsOneWhereEveryUnknownAddressIsSentThere() {
    drop(1);
    site.missing(request -> redirect("/"));
    assertThat(lost()).containsExactly("/p0");
  }

  @Test
  void soIsOneThatGetsASoft404() {
    drop(1);
    site.missing(
        request -> html("<title>Sorry</title><h1>Nothing here</h1><p>We looked everywhere.</p>"));
    assertThat(lost()).containsExactly("/p0");
  }

  @Test
  void thePageWithTheSameContentIsSuggestedRatherThanAListThatQuotesIt() {
    drop(2, "/blog/", "/blog/moved");
    site.on("/blog/", html(body("/blog/", prose("/p0") + prose("/p0b"))));
    site.on(
        "/blog/moved",
        html(
            "<title>New name</title><main><article>"
                + prose("/p0")
                + prose("/p0b")
                + "</article></main>"));
    assertThat(lost()).containsExactly("/p0 > /blog/moved", "/p1");
  }

  @Test
  void aPageStaysLostUntilItIsRedirectedOrNoLongerLive() {
    drop(3);
    assertThat(lost()).containsExactly("/p0", "/p1", "/p2");
    assertThat(lost()).containsExactly("/p0", "/p1", "/p2");
    site.on("/p0", redirect("/p7"));
    live.remove("/p1");
    assertThat(lost()).containsExactly("/p2");
  }

  @Test
  void withNoBaselineTheLastSitemapCountsIfThatIsAskedFor() {
    crawl();
    drop(1);
    assertThat(failing(options().failOnErrors(true))).isEmpty();
    drop(2);
    assertThat(failing(options().failOn(Finding.Kind.LOST_PAGE))).containsExactly("/p1");
  }

  @Test
  void errorsAreThoseOfThatSeverityAndAKindTurnsItsCheckOn() {
    site.on("/p1", html(body("/p1", links("/gone", "/old") + "<img src=/lost.png>")))
        .on("/old", redirect("/p2"));
    assertThat(failing(options().failOnErrors(true))).containsExactly("/gone");
    assertThat(failing(options().failOn(Finding.Kind.BROKEN_IMAGE))).containsExactly("/lost.png");
  }
}
