package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.result.Run;
import dev.sitewalk.testing.ReleasedShop;
import dev.sitewalk.testing.TestSite;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Real processes against a real PostgreSQL, with a heartbeat of a second. */
@DisabledOnOs(OS.WINDOWS)
class ClusterTest extends CommandFixture {
  private static final int PAGES = 60;

  private static TestPostgres postgres;

  @AutoClose private final TestSite engine = new TestSite().on("/", status(200));
  private final List<Node> nodes = new ArrayList<>();
  private final Semaphore requests = new Semaphore(0);
  private volatile long latency;
  private String database;

  private record Node(Process process, Path log) {
    String said() throws IOException {
      return Files.readString(log);
    }

    void await(String words) throws Exception {
      Await.until(
          "'" + words + "' in " + log,
          () -> {
            assertThat(process.isAlive() || said().contains(words)).as(said()).isTrue();
            return said().contains(words);
          });
    }

    String origin() throws Exception {
      await("Joined");
      return said().replaceFirst("(?s).*Open (http://[^/]+).*", "$1");
    }

    void signal(String name) throws Exception {
      assertThat(
              new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                  .start()
                  .waitFor())
          .isZero();
    }
  }

  @BeforeAll
  static void startPostgres() throws Exception {
    postgres = new TestPostgres();
  }

  @AfterAll
  static void stopPostgres() throws Exception {
    if (postgres != null) {
      postgres.close();
    }
  }

  @BeforeEach
  void aSiteThatAnswers304() throws SQLException {
    database = postgres.newDatabase();
    site.tagged("/", "<title>Home</title>" + links(numbered(PAGES)))
        .on("/0123456789.txt", typed("text/plain", "0123456789"))
        .otherwise(
            request -> {
              requests.release();
              MockResponse reply =
                  request.getHeaders().get("If-None-Match") != null
                      ? status(304)
                      : html(prose(request.getTarget()), "ETag: \"1\"");
              return reply.newBuilder().headersDelay(latency, TimeUnit.MILLISECONDS).build();
            });
  }

  @AfterEach
  void killNodes() throws InterruptedException {
    for (Node node : nodes) {
      node.process().destroyForcibly().waitFor();
    }
  }

  private Node start(String command, Object... more) throws IOException {
    String name = "node" + nodes.size();
    List<String> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx256m",
                "-Dsitewalk.heartbeatMillis=1000",
                "-Dsitewalk.checkpointMillis=500",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                command,
                "--cluster",
                database,
                "--proxy=",
                "--state",
                folder.resolve(name).toString()));
    Stream.of(more).map(Object::toString).forEach(line::add);
    Path log = folder.resolve(name + ".log");
    ProcessBuilder builder =
        new ProcessBuilder(line).redirectErrorStream(true).redirectOutput(log.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "PGPASSWORD",
                TestPostgres.PASSWORD,
                "SITEWALK_TOKEN",
                ServeFixture.TOKEN,
                "KEY",
                "s3cret"));
    nodes.add(new Node(builder.start(), log));
    return nodes.get(nodes.size() - 1);
  }

  private Node watch(String every, Object... more) throws IOException {
    return start(
        "watch",
        Stream.concat(
                Stream.of(
                    site.origin(),
                    "--every",
                    every,
                    "-o",
                    folder.resolve("out"),
                    "--concurrency",
                    1),
                Stream.of(more))
            .toArray());
  }

  private void awaitRequests(int count) throws InterruptedException {
    assertThat(requests.tryAcquire(count, 60, TimeUnit.SECONDS)).isTrue();
  }

  private List<String> query(String sql) throws SQLException {
    return postgres.query(database, sql);
  }

  private static ServeFixture.Reply api(String method, String url, String body) throws IOException {
    return ServeFixture.ask(method, url, body, "Authorization: Bearer " + ServeFixture.TOKEN);
  }

  @Test
  void anotherNodeRecrawlsCheaplyWithTheSameDatesAndSubmitsNothingTwice() throws Exception {
    crawl("--state", folder.resolve("node0"));
    site.tagged("/", "<title>Home, edited</title>" + links(numbered(PAGES))).forget();
    Object[] submit = {
      "--submit",
      "--indexnow-key",
      "0123456789",
      "--indexnow-endpoint",
      engine.origin(),
      "-H",
      "X-Key: ${KEY}"
    };
    Node first = watch("3s", submit);
    first.await("1 changed");
    first.process().destroy();
    first.process().waitFor();
    String sitemap = read("out/sitemap.xml");
    site.forget();
    watch("3s", submit).await("61 URLs listed (0 added, 0 changed");
    assertThat(site.bodies()).isZero();
    assertThat(read("out/sitemap.xml")).contains("<lastmod>").isEqualTo(sitemap);
    assertThat(engine.asked()).hasSize(1);
    assertThat(query("SELECT s::text FROM sitewalk_site s").toString() + first.said())
        .doesNotContain("s3cret", TestPostgres.PASSWORD);
    for (String hex : query("SELECT encode(data, 'hex') FROM sitewalk_chunk")) {
      assertThat(new GZIPInputStream(new ByteArrayInputStream(HexFormat.of().parseHex(hex))))
          .asString(UTF_8)
          .doesNotContain("s3cret");
    }
  }

  @Test
  void aKilledNodesCrawlIsResumedByAnother() throws Exception {
    latency = 100;
    Node first = watch("1h");
    awaitRequests(45);
    first.process().destroyForcibly().waitFor();
    site.forget();
    Node second = watch("1h");
    second.await("61 URLs listed");
    assertThat(second.said()).contains("has fallen silent", "Resuming");
    assertThat(site.asked()).doesNotContain("/p1");
  }

  @Test
  void aFrozenNodeThatWakesNeitherPublishesNorOverwrites() throws Exception {
    latency = 50;
    Node frozen = watch("1h");
    awaitRequests(PAGES);
    frozen.signal("STOP");
    site.tagged("/", "<title>Home</title>" + links(numbered(PAGES + 1)));
    watch("1h").await("62 URLs listed");
    List<String> edition = query("SELECT edition FROM sitewalk_site");
    frozen.signal("CONT");
    frozen.await("left to the next node");
    assertThat(read("out/sitemap.xml")).contains("/p" + PAGES + "<");
    assertThat(query("SELECT edition FROM sitewalk_site")).isEqualTo(edition);
    assertThat(frozen.said()).doesNotContain("URLs listed");
  }

  @Test
  void aNodeWaitsForTheDatabaseAndLosesNothing() throws Exception {
    latency = 30;
    Node node = watch("1h");
    awaitRequests(20);
    postgres.stop();
    try {
      node.await("cannot be reached");
      awaitRequests(PAGES - 20);
      assertThat(folder.resolve("out/sitemap.xml")).doesNotExist();
    } finally {
      postgres.start();
    }
    node.await("61 URLs listed");
    assertThat(node.said()).contains("is back");
    assertThat(site.asked()).filteredOn(path -> path.equals("/p1")).hasSize(1);
  }

  @Test
  void anyNodeShowsStopsAndServesEverySite() throws Exception {
    latency = 100;
    String one = start("serve", "--listen", "127.0.0.1:0").origin();
    String other = start("serve", "--listen", "127.0.0.1:0").origin();
    String path =
        api(
                "POST",
                one + "/api/sites",
                "{\"url\": \""
                    + site.origin()
                    + "\", \"delay\": \"100ms\", \"serveSitemap\": true}")
            .headers()
            .get("Location");
    awaitRequests(5);
    assertThat(api("GET", other + path, "").json().at("/progress/node").asText())
        .isEqualTo(query("SELECT picked_by FROM sitewalk_task").get(0));
    api("POST", other + path + "/stop", "");
    Await.until(
        "the stop",
        () -> api("GET", one + path, "").json().get("state").asText().equals("stopped"));
    api("POST", other + path + "/crawl", "");
    Await.until(
        "the sitemap", () -> api("GET", one + path, "").json().get("listed").asInt() == PAGES + 1);
    assertThat(site.asked()).containsOnlyOnce("/p1");
    for (String node : List.of(one, other)) {
      assertThat(api("GET", node + path + "/urls?reason=listed", "").json().get("total").asInt())
          .isEqualTo(PAGES + 1);
      assertThat(
              ServeFixture.ask("GET", node + "/sitemaps/" + path.substring(11) + "/sitemap.xml", "")
                  .body())
          .contains("/p59<");
    }
    assertThat(api("DELETE", other + path, "").status()).isEqualTo(204);
    assertThat(query("SELECT hash FROM sitewalk_chunk")).isEmpty();
  }

  @Test
  void damagedStateIsNoticedAndReplacesNothing() throws Exception {
    Node first = watch("2s");
    first.await("61 URLs listed");
    first.process().destroyForcibly().waitFor();
    query("UPDATE sitewalk_chunk SET data = overlay(data PLACING '\\x00ff00ff' FROM 20)");
    List<String> edition = query("SELECT edition FROM sitewalk_site");
    watch("2s").await("state in the database is damaged");
    assertThat(query("SELECT edition FROM sitewalk_site")).isEqualTo(edition);
  }

  @Test
  void aWrongPasswordIsSaidAtOnceAndNeverPrinted() {
    Run run =
        run(
            "watch",
            site.origin(),
            "--every",
            "1h",
            "--state",
            state(),
            "-o",
            folder,
            "--cluster",
            database.replace("tester@", "tester:wr0ng@"));
    assertThat(run.code()).isEqualTo(1);
    assertThat(run.err()).contains("password authentication failed").doesNotContain("wr0ng");
    assertThat(run("watch", "--cluster", "mysql://me:wr0ng@localhost").err())
        .contains("must look like")
        .doesNotContain("wr0ng");
  }

  @Test
  void theTablesOfRelease020Open() throws Exception {
    try (InputStream dump = new GZIPInputStream(ReleasedShop.open("format2/cluster.sql.gz"))) {
      postgres.query(database, new String(dump.readAllBytes(), UTF_8));
    }
    String shop =
        start("serve", "--listen", "127.0.0.1:0").origin() + "/api/sites/shop.test-7fe90c8a";
    assertThat(api("GET", shop, "").json().get("state").asText()).isEqualTo("stopped");
    assertThat(api("GET", shop + "/url?u=/about", "").json().at("/page/lastmod").asText())
        .isEqualTo("2024-01-01T10:00:00Z");
  }
}
