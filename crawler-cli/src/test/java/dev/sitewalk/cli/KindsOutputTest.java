package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitewalk.result.Run;
import java.io.IOException;
import java.util.stream.IntStream;
import mockwebserver3.MockResponse;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How kinds and edits are shown, on a small forum whose topics have print views. */
class KindsOutputTest extends CommandFixture {
  private static final int TOPICS = 60;

  @BeforeEach
  void forum() {
    site.page(
        "/", IntStream.range(0, TOPICS).mapToObj(id -> "/topic?id=" + id).toArray(String[]::new));
    for (int id = 0; id < TOPICS; id++) {
      site.on("/topic?id=" + id, topic(id, ""))
          .on("/paper?id=" + id, html("<title>Print</title>" + prose("post " + id)));
    }
  }

  private static MockResponse topic(int id, String reply) {
    return html(
        "<title>"
            + prose(id).substring(3, 12)
            + "</title>"
            + prose("post " + id)
            + reply
            + links("/paper?id=" + id));
  }

  @Test
  void theSummaryTheInventoryAndTheReportShowThem() throws IOException {
    Run run =
        crawl("--pages", folder.resolve("pages.csv"), "--report", folder.resolve("report.html"));
    assertThat(run.out() + run.err())
        .containsPattern("/paper\\?id=\\* +60 +\\d+ +0 +view")
        .doesNotContain("--unlist", "--exclude");
    assertThat(read("pages.csv").lines().filter(line -> line.endsWith(",/topic?id=*")))
        .hasSize(TOPICS);
    assertThat(Jsoup.parse(read("report.html")).select("#kinds").text())
        .contains("/topic?id=*", "/paper?id=*");
  }

  @Test
  void aTrapIsNamedThoughMostOfItIsCopies() {
    site.page("/", "/shop/");
    for (int depth = 0; depth < 40; depth++) {
      site.on("/shop/" + "more/".repeat(depth), html(prose("shell") + links("more/")));
    }
    Run run = crawl();
    assertThat(run.out() + run.err()).contains("trap, at /shop/more/");
  }

  @Test
  void jsonHasThemAll() throws IOException {
    JsonNode paper =
        crawl("--json")
            .json()
            .get("kinds")
            .valueStream()
            .filter(kind -> kind.get("pattern").asText().equals("/paper?id=*"))
            .findFirst()
            .orElseThrow();
    assertThat(paper.get("met").asInt()).isEqualTo(TOPICS);
    assertThat(paper.get("fetched").asLong())
        .isEqualTo(site.asked().stream().filter(path -> path.startsWith("/paper")).count())
        .isLessThan(TOPICS / 2);
    assertThat(paper.get("listed").asInt()).isZero();
    assertThat(paper.get("decision").asText()).isEqualTo("view");
    assertThat(paper.get("example").asText()).startsWith(site.origin() + "/paper?id=");
  }

  @Test
  void whyGivesTheSamplesAndKeepOverrulesThem() throws IOException {
    crawl();
    assertThat(
            run("why", site.origin() + "/paper?id=59", "--state", state())
                .out()
                .replaceAll("\\s+", " "))
        .contains("(view)", "such as " + site.origin() + "/paper?id=", "--keep");
    crawl("--keep", "/paper?id=*");
    assertThat(read("out/sitemap.xml")).contains("/paper?id=59");
  }

  @Test
  void whyAndTheReportQuoteAnEditAsText() throws IOException {
    crawl("--report", folder.resolve("report.html"));
    site.on("/topic?id=3", topic(3, "<p>Use &lt;b&gt; &#27;[2J here"));
    crawl("--report", folder.resolve("report.html"));
    assertThat(run("why", site.origin() + "/topic?id=3", "--state", state()).out())
        .contains("now \"Use <b>")
        .doesNotContain("\u001b");
    assertThat(Jsoup.parse(read("report.html")).select("#changes").text())
        .contains("now \"Use <b>");
  }
}
