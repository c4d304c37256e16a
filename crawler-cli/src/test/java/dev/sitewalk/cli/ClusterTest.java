package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.result.Run;
import dev.sitewalk.testing.ReleasedShop;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.jsoup.nodes.Node;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class ClusterTest extends ClusterFixture {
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
    assertThat((long) site.bodies())
        .isEqualTo(site.asked().stream().filter(path -> path.startsWith("/sitemap.xml")).count());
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
