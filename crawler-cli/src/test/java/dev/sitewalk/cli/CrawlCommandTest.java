package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.redirect;
import static dev.sitewalk.testing.TestSite.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sitewalk.result.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrawlCommandTest extends CommandFixture {
  @Test
  void theSummarySaysWhatWasWrittenAndWhatToDoNext() throws IOException {
    site.page("/", "/a").page("/a", "/old").on("/old", redirect("/gone"));
    Run run = crawl("--json");
    assertThat(run.code()).isZero();
    assertThat(run.json().get("listed").asInt()).isEqualTo(2);
    assertThat(run.err())
        .containsSubsequence(
            "Wrote",
            "sitemap.xml: 2 URLs",
            "1  http-error",
            "/gone: HTTP 404",
            "linked from " + site.origin() + "/a",
            "--public-url",
            "Sitemap: " + site.origin() + "/sitemap.xml")
        .doesNotContain("\r");

    site.robots("Sitemap: " + site.origin() + "/sitemap.xml");
    assertThat(crawl().err()).contains("No change to").doesNotContain("Sitemap:");
  }

  @Test
  void aSitesTextStaysText() throws IOException {
    site.page("/", "/a")
        .on("/a", html("<title>=1+1, \"x\"</title><link rel=canonical href='file:\u001b[2J'>"));
    assertThat(crawl("--pages", folder.resolve("pages.csv")).err())
        .contains("[2J")
        .doesNotContain("\u001b");
    assertThat(read("pages.csv"))
        .contains("/a,true,,200,1," + site.origin() + "/,\"'=1+1, \"\"x\"\"\"");

    crawl("--pages", folder.resolve("pages.jsonl"));
    JsonNode last = new ObjectMapper().readTree(read("pages.jsonl").lines().toList().get(1));
    assertThat(last.get("title").asText()).isEqualTo("=1+1, \"x\"");
    assertThat(last.get("reason").isNull()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--strategy sideways|bfs",
        "--max-pages 0|--max-pages",
        "--max-depht 2|did you mean --max-depth?",
        "--evry 2|There is no option --evry. See --help.",
        "--delay 5|such as 500ms",
        "--exclude cart|'/cart'",
        "--pages pages.xls|*.csv",
        "--concurrency 0|--concurrency",
        "--format pdf|xml",
        "--user ann|NAME:PASSWORD",
        "--cacert none.pem|no such file",
        "--max-urls-per-file 50001|50000",
        "--header X:${UNSET}|UNSET is not set",
        "--proxy ftp://p|socks5"
      })
  void mistakesAreCaughtBeforeAnyRequest(String args, String advice) {
    Run run = crawl((Object[]) args.split(" ", -1));
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).containsIgnoringCase(advice).hasLineCount(1);
    assertThat(site.requests()).isEmpty();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aPlaceThatCannotBeWrittenIsFoundBeforeAnyRequest() throws IOException {
    Path taken = file("taken", "");
    for (String option : List.of("--out", "--state", "--pages")) {
      Run run = crawl(option, taken.resolve("a.csv"));
      assertThat(run.code()).isEqualTo(1);
      assertThat(run.err()).contains("taken").hasLineCount(1);
    }
    assertThat(site.requests()).isEmpty();
  }

  @Test
  void aRefusedConnectionIsOneSentence() {
    site.close();
    Run run = crawl();
    assertThat(run.code()).isEqualTo(1);
    assertThat(run.err()).contains("connection refused").hasLineCount(1);
  }

  @Test
  void secretsComeFromTheEnvironmentAndAreNeverRepeated() {
    site.page("/");
    environment.put("KEY", "s3cret");
    assertThat(crawl("--header", "X-Key: ${KEY}").err())
        .contains("The crawl was logged in")
        .doesNotContain("s3cret");
    assertThat(site.requests())
        .isNotEmpty()
        .allMatch(request -> "s3cret".equals(request.getHeaders().get("X-Key")));

    for (String mistake :
        List.of(
            "--header X-Key: s3cret",
            "--usr=ann:s3cret",
            "http://ann:s3cret@a.test/",
            "--header s3cret",
            "--max-pages --user=ann:s3cret",
            "--proxy ftp://ann:s3cret@p")) {
      Run run = crawl((Object[]) mistake.split(" ", -1));
      assertThat(run.code()).isEqualTo(2);
      assertThat(run.err()).doesNotContain("s3cret");
    }
  }

  @Test
  void anApplicationShellIsNoticed() {
    site.on(
        "/",
        html(
            "<div id=app></div><noscript>"
                + "Please enable JavaScript. ".repeat(20)
                + "</noscript><script src=/app.js></script>"));
    assertThat(crawl("--no-render").err()).contains("needs --render");
    site.on("/", html("<script src=/app.js></script><h1>Home</h1><a href=/a>a</a>")).page("/a");
    assertThat(crawl().err()).doesNotContain("--render");
  }

  @Test
  void helpOpensWithExamples() {
    assertThat(run("--help").out()).startsWith("Examples:").contains("--max-pages", "Exit codes");
    assertThat(run("crwal", "example.com").err()).contains("did you mean crawl?");
    assertThat(run("--version").out()).matches("sitewalk \\d\\S+\\s*");
  }

  @Test
  void aReportThatCannotBeWrittenHoldsBackNoSitemap() throws IOException {
    site.on(
        "/",
        request -> {
          assertThatCode(() -> file("reports", "now a file")).doesNotThrowAnyException();
          return html("home");
        });
    Run run =
        crawl(
            "--report",
            folder.resolve("reports/site.html"),
            "--pages",
            folder.resolve("pages.csv"));
    assertThat(run.code()).isEqualTo(3);
    assertThat(run.err()).contains("Cannot write", "site.html");
    assertThat(read("out/sitemap.xml") + read("pages.csv")).contains("<loc>", "listed");
  }

  @Test
  void aBugIsNotBadUsage() {
    sleeper =
        span -> {
          throw new IllegalArgumentException("a bug");
        };
    Run run = run("watch", site.origin(), "--cron", "@daily", "--state", state());
    assertThat(run.code()).isEqualTo(1);
    assertThat(run.err()).contains("Unexpected failure");
  }

  @Test
  void aWallIsToldInTheSummaryTheJsonTheReportAndWhy() throws IOException {
    site.page("/", "/a", "/b").leaves("/a", "/b");
    crawl();
    site.on("/a", status(403, "cf-mitigated: challenge"))
        .on("/b", status(202, "x-amzn-waf-action: challenge"));
    Run run = crawl("--json", "--report", folder.resolve("report.html"));
    assertThat(run.code()).isEqualTo(3);
    assertThat(
            List.of(
                run.err(),
                run.json().at("/walls/0/message").asText(),
                Jsoup.parse(read("report.html")).select(".callout").text()))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains(
                        "2 pages answered with a firewall's challenge",
                        "they stay as the last crawl found them",
                        "allow rule",
                        "--delay",
                        "--force"));
    assertThat(run("why", site.origin() + "/a", "--state", state()).out())
        .contains("is listed", "a firewall's challenge (HTTP 403)", "allow rule");
    assertThat(crawl("--force", "--json").json().get("removed").asInt()).isEqualTo(2);
  }

  @Test
  void aStalePackedTwinIsMentioned() throws IOException {
    site.page("/");
    file("out/sitemap.xml.gz", "another program's");
    assertThat(crawl().err()).contains("sitemap.xml.gz is another program's");
  }

  @Test
  void anArgumentThatTheLocaleHasGarbledIsRefused() {
    Run run = crawl("--exclude", "/\uFFFD\uFFFDber/");
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains("LC_ALL");
  }
}
