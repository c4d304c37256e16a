package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.options.Seeds;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeedsTest extends CrawlFixture {
  private static final String PUBLIC = "https://example.test";

  private static final String MEBIBYTE = " ".repeat(1 << 20);

  @BeforeEach
  void orphans() {
    site.page("/", "/linked")
        .otherwise(
            request ->
                request.getTarget().contains("gone")
                    ? status(404)
                    : html(TestSite.prose(request.getTarget())));
  }

  private List<Path> file(String name, String text) throws IOException {
    return List.of(Files.writeString(folder.resolve(name), text));
  }

  private Result sow(Seeds seeds) {
    return crawl(options().publicUrl(PUBLIC).seeds(seeds));
  }

  private static List<String> seeded(Result result) {
    return result.listed().stream()
        .map(url -> url.replace(PUBLIC, ""))
        .filter(path -> !path.matches("/|/linked"))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFURL\r\n\r\n# old\r\n https://www.example.test/a \r\n/b?x=1,2\r\n",
        "example.test/a\n\"b/../b?x=1,2\"",
        "Top pages, 2024\n\nClicks;Address\n12;/a\n;\n3,5;/b?x=1,2\n",
        "#,Referrer,URL,Note\n1,/linked,/a,\"two\nlines\"\n2,/linked,\"/b?x=1,2\"\n",
        "sep=;\nurl;title\n/a;A\n/b?x=1,2\n",
        "/a\t12\n/b?x=1,2\t3\n"
      })
  void readsListsAsPeopleSaveThem(String text) throws IOException {
    Result result = sow(Seeds.NONE.withUrlLists(file("list.txt", text)));
    assertThat(seeded(result)).containsExactly("/a", "/b?x=1,2");
    assertThat(result.warnings()).doesNotContain("could not be used");
  }

  @Test
  void anAmbiguousOrUselessListIsAnError() throws IOException {
    List<Path> ambiguous = file("list.txt", "/a,12\n/b,3\n");
    assertThatThrownBy(() -> sow(Seeds.NONE.withUrlLists(ambiguous)))
        .hasMessageContaining("add a header row");
    List<Path> elsewhere = file("list.txt", "https://other.invalid/a\nhello\n");
    assertThatThrownBy(() -> sow(Seeds.NONE.withUrlLists(elsewhere)))
        .hasMessageContainingAll(
            "no usable line", "line 1 'https://other.invalid/a' (not under", "line 2 'hello'");
  }

  @Test
  void orphansHaveNoDepthButCountAsRootsForTheLimit() throws IOException {
    site.page("/linked", "/far")
        .page("/far", "/farther")
        .page("/lone", "/kid")
        .page("/kid", "/grandchild");
    Result result =
        crawl(
            options()
                .maxDepth(1)
                .seeds(Seeds.NONE.withUrlLists(file("list", "/lone\n/far\n/gone\nnonsense"))));
    assertThat(result.listed())
        .containsExactly("/", "/far", "/farther", "/kid", "/linked", "/lone");
    assertThat(Stream.of("/farther", "/lone", "/kid").map(path -> result.pages().get(path).depth()))
        .containsExactly(3, null, null);
    assertThat(result.xml()).contains("/lone</loc></url>");
    assertThat(result.warnings())
        .containsPattern("Orphans.*: 2")
        .contains("Dead seeds: 1", "1 line that could not be used: line 4");
  }

  @Test
  void readsSitemapsIndexesAndFeedsAndTellsWhatTheyGotWrong() {
    site.robots("Sitemap: " + PUBLIC + "/index.xml")
        .on("/old", TestSite.redirect("/a"))
        .on(
            "/index.xml",
            typed(
                "text/plain",
                "\n<?xml version='1.0'?><sitemapindex>"
                    + Stream.of(
                            "/index.xml",
                            "/1.xml",
                            "/2.rss",
                            "/3.atom",
                            "/4.txt",
                            "https://other.invalid/5.xml")
                        .map(
                            part ->
                                "<sitemap><loc>"
                                    + (part.startsWith("/") ? PUBLIC : "")
                                    + part
                                    + "</loc></sitemap>")
                        .collect(joining())
                    + "</sitemapindex>"))
        .on(
            "/1.xml",
            typed(
                "text/xml",
                "<urlset><url><loc> <![CDATA["
                    + PUBLIC
                    + "/a]]></loc><image:image><image:loc>/i.png</image:loc></image:image></url><url><loc>/b c?x&y</loc></url></urlset>"))
        .on(
            "/2.rss",
            typed(
                "text/xml",
                "<rss><channel><link>/no</link><item><link>/rss</link></item></channel></rss>"))
        .on(
            "/3.atom",
            typed(
                "text/xml",
                "<feed><entry><link rel='edit' href='/no'/><link href='/atom'/></entry></feed>"))
        .on("/4.txt", typed("text/plain", "/gone\n/old\n/"));
    Result result = sow(Seeds.NONE.withSitemaps(List.of("auto")));
    assertThat(seeded(result)).containsExactly("/a", "/atom", "/b%20c?x&y", "/rss");
    assertThat(result.warnings())
        .contains(
            "seed sitemap misses: ",
            "Dead entries of the seed sitemap: 1",
            "cannot be listed: 1",
            "it is on another host");
  }

  @Test
  void aFileThatIsNoLogIsAnError() throws IOException {
    List<Path> notALog = file("error.log", "[error] something\n");
    assertThatThrownBy(() -> sow(Seeds.NONE.withLogs(notALog)))
        .hasMessageContaining("no usable line: line 1 (not in the common");
  }

  @Test
  void aLoggedPathWithATokenNeedsTenTimesAsManyClients() throws IOException {
    String line = "192.0.2.%d - - [10/Oct/2025:13:55:36 +0000] \"GET %s HTTP/1.1\" 200 12\n";
    String popular = "/video/9f86d081884c7d65";
    StringBuilder log = new StringBuilder();
    for (int client = 1; client <= 30; client++) {
      log.append(line.formatted(client, popular))
          .append(line.formatted(client % 3, "/top-10-teas-of-2025"))
          .append(line.formatted(client % 5, "/invite/Zk3j2hQ8xLp0"));
    }
    site.leaves(popular, "/top-10-teas-of-2025", "/invite/Zk3j2hQ8xLp0");
    Result result = sow(Seeds.NONE.withLogs(file("access.log", log.toString())));
    assertThat(seeded(result)).containsExactly("/top-10-teas-of-2025", popular);
    assertThat(result.warnings()).contains("or 30 for a path with a token");
  }

  @Test
  void aSitemapThatIsDownFailsTheRunRatherThanLoseItsPages() {
    site.on("/sitemap.xml", status(503));
    assertThatThrownBy(() -> sow(Seeds.NONE.withSitemaps(List.of("auto"))))
        .hasMessageContaining("sitemap.xml: HTTP 503");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CLIENT - - [10/Oct/2025:13:55:36 +0000] \"METHOD TARGET HTTP/1.1\" STATUS 12",
        "CLIENT [10/Oct/2025:13:55:36 +0000] \"METHOD TARGET HTTP/1.1\" STATUS 12",
        "example.test CLIENT - [10/Oct/2025:13:55:36 +0000] \"METHOD TARGET HTTP/1.1\" STATUS 12",
        "example.test:443 CLIENT - ann [10/Oct/2025:13:55:36 +0000] \"METHOD TARGET HTTP/2.0\" STATUS 12 \"-\" \"Browser\"",
        "10.0.0.1 - - [10/Oct/2025:13:55:36 +0000] \"METHOD TARGET HTTP/1.1\" STATUS 12 \"-\" \"Browser\" \"CLIENT, 10.0.0.2\"",
        "{\"remote_addr\":\"CLIENT\",\"request\":\"METHOD TARGET HTTP/1.1\",\"status\":\"STATUS\"}",
        "{\"request\":{\"remote_ip\":\"CLIENT\",\"method\":\"METHOD\",\"host\":\"example.test\",\"uri\":\"TARGET\"},\"status\":STATUS}"
      })
  void takesFromALogOnlyWhatSeveralPeopleWereServed(String format) throws IOException {
    StringBuilder log = new StringBuilder("a torn line /private\n");
    for (int client = 1; client <= 3; client++) {
      for (String request :
          List.of(
              "GET /a?utm_source=x 200",
              "GET /list?page=2 304",
              "GET /reset?token=private 200",
              "POST /form 200",
              "GET /typo 404",
              "GET /private 200")) {
        String[] field = request.split(" ", -1);
        log.append(
                format
                    .replace(
                        "CLIENT",
                        field[1].equals("/private")
                            ? "2001:db8:1:2:a:b:c:" + client
                            : "192.0.2." + client)
                    .replace("METHOD", field[0])
                    .replace("TARGET", field[1])
                    .replace("STATUS", field[2]))
            .append('\n');
      }
    }
    Result result =
        sow(
            new Seeds(
                List.of(), List.of(), file("access.log", log.toString()), 3, List.of("page")));
    assertThat(seeded(result)).containsExactly("/a", "/list?page=2");
    assertThat(result.warnings())
        .contains("1 URL with fewer than 3 clients", "3 requests with a query")
        .doesNotContain("/private");
    try (Stream<Path> state = Files.list(folder.resolve("state"))) {
      assertThat(state)
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain("/private"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#Fields: date cs-method cs-uri-stem cs-uri-query c-ip sc-status\r\n2026-03-02 GET /caf%C3%A9 id=7 CLIENT 200\r\n2026-03-02 GET /gone - CLIENT 404\r\n",
        "#Fields: x-edge-location c-ip cs-method cs(Host) cs-uri-stem sc-status cs(User-Agent) cs-uri-query x-host-header\nFRA2\tCLIENT\tGET\td1.cloudfront.test\t/caf%25C3%25A9\t200\tA B\tid=7\texample.test\n"
      })
  void readsW3cLogs(String lines) throws IOException {
    String log =
        Stream.of(1, 2, 3)
            .map(client -> lines.replace("CLIENT", "192.0.2." + client))
            .collect(joining());
    assertThat(
            seeded(sow(new Seeds(List.of(), List.of(), file("site.log", log), 3, List.of("id")))))
        .containsExactly("/caf%C3%A9?id=7");
  }

  private Seeds zip(Map<String, String> files) throws IOException {
    Path archive = folder.resolve("export.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue().getBytes(UTF_8));
      }
    }
    return Seeds.NONE.withUrlLists(List.of(archive));
  }

  @Test
  void readsTheTableOfPagesInAnExportsZip() throws IOException {
    Result result =
        sow(
            zip(
                Map.of(
                    "Suchanfragen.csv",
                    "Suchanfragen,Klicks\nexample.test/c,4\n",
                    "Seiten.csv",
                    "\uFEFFDie häufigsten Seiten,Klicks\n" + PUBLIC + "/a,3\n",
                    "__MACOSX/._Seiten.csv",
                    "\0/b")));
    assertThat(seeded(result)).containsExactly("/a");
    assertThat(result.warnings()).doesNotContain("could not be used");
  }

  @Test
  void aZipWithNoListOrPastTheLimitIsRefused() {
    assertThatThrownBy(() -> sow(zip(Map.of("xl/workbook.xml", "<a/>"))))
        .hasMessageContaining("export it as CSV");
    assertThatThrownBy(
            () ->
                sow(
                    zip(
                        IntStream.range(0, 101)
                            .boxed()
                            .collect(Collectors.toMap(n -> n + ".bin", n -> MEBIBYTE)))))
        .hasMessageContaining("over 100 MiB once unpacked");
  }
}
