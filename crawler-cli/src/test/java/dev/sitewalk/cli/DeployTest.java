package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.result.Run;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DeployTest extends CommandFixture {
  private void build(String name, String... pages) throws IOException {
    file(name + "/index.html", "<title>Home</title>" + prose("home") + links(pages));
    for (String page : pages) {
      file(name + "/" + page, "<title>" + page + "</title>" + prose(page.replace("new-", "")));
    }
  }

  @Test
  void findingsStopTheDeployOnceTheFilesAreWritten() throws IOException {
    site.page("/", "/a", "/gone").page("/a");
    Path ran = folder.resolve("ran");
    Run stopped =
        crawl(
            "--fail-on",
            "Broken_Link, orphan",
            "--after",
            "touch " + ran,
            "--problems",
            folder.resolve("p.csv"));
    assertThat(stopped.code()).isEqualTo(4);
    assertThat(stopped.err())
        .contains("because of 1 finding", "broken-link  " + site.origin() + "/gone");
    assertThat(read("out/sitemap.xml")).contains("/a<");
    assertThat(read("p.csv")).contains("/gone");
    assertThat(ran).doesNotExist();
    assertThat(crawl("--fail-on", "error").code()).isEqualTo(4);

    site.page("/", "/a");
    assertThat(crawl("--fail-on", "error", "--after", "touch " + ran).code()).isZero();
    assertThat(ran).exists();
  }

  @Test
  void anUnknownKindListsTheKinds() {
    Run run = crawl("--fail-on", "broken-lnik");
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains("broken-lnik", "lost-page", "repeated-title");
    assertThat(site.requests()).isEmpty();
  }

  @Test
  void aConfigFileNamesBothAndItsProblemsAreTheRedirectsToWrite() throws IOException {
    build("last", "a.html", "b.html", "c.html");
    build("dist", "a.html", "b.html", "new-c.html");
    Path config =
        file(
            "sitewalk.toml",
            """
        url = "dist"
        public-url = "https://example.test"
        baseline = "last"
        fail-on = ["lost-page", "broken-link"]
        state = "state"
        out = "dist"
        problems = "problems.csv"
        """);
    Run run = run("--config", config, "--json");
    assertThat(run.code()).isEqualTo(4);
    assertThat(run.json().get("lostPages").asInt()).isEqualTo(1);
    assertThat(run.err()).contains("Against the baseline: 1 added");
    assertThat(read("problems.csv"))
        .contains("https://example.test/c.html,https://example.test/new-c.html");
  }

  @Test
  void aMistypedFolderIsNotTakenForAHost() {
    Run run = crawl("--baseline", "last-bild");
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains("There is no folder last-bild");
  }
}
