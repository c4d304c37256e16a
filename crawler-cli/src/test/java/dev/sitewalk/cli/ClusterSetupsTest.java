package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.result.Run;
import java.util.List;
import org.jsoup.nodes.Node;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Clusters as they are really run: with pools, standbys, clocks that differ and uploads. */
@DisabledOnOs(OS.WINDOWS)
class ClusterSetupsTest extends ClusterFixture {
  private Run join(String url) {
    environment.put("PGPASSWORD", TestPostgres.PASSWORD);
    return run(
        "watch",
        site.origin(),
        "--every",
        "1h",
        "--state",
        state(),
        "-o",
        folder,
        "--cluster",
        url);
  }

  private void roundOn(String node, int pages) throws Exception {
    site.tagged("/", "<title>Home</title><nav>" + links(numbered(pages)) + "</nav>");
    Node one =
        watch(
            "2s",
            "--state",
            folder.resolve(node),
            "-o",
            folder.resolve(node + "-out"),
            "--after",
            "cp $SITEWALK_SITEMAP " + folder.resolve("live.xml"));
    one.await((pages + 1) + " URLs listed");
    one.process().destroy();
    one.process().waitFor();
  }

  @Test
  void whatOneNodeHasDeliveredCountsForTheOthers() throws Exception {
    roundOn("a", 6);
    roundOn("b", 5);
    assertThat(read("live.xml")).doesNotContain("/p5<");
    roundOn("a", 6);
    assertThat(read("live.xml")).contains("/p5<");
  }

  @Test
  void libpqsDemandsAreHonouredOrRefused() {
    assertThat(join(database + "?channel_binding=require").err())
        .containsIgnoringCase("channel binding");
    assertThat(join(database + "?require_auth=md5").code()).isEqualTo(1);
    assertThat(join(database + "?sslmod=require").err()).contains("cannot honour sslmod");
    assertThat(join(database + "?target_session_attrs=standby").err())
        .contains("cannot ask for a standby");
    environment.put("PGSSLMODE", "verify-full");
    assertThat(join(database).err()).contains("does not support SSL");
    environment.put("PGSSLCRL", "revoked.crl");
    assertThat(join(database).err()).contains("cannot honour PGSSLCRL");
    assertThat(site.requests()).isEmpty();
  }

  @Test
  void ofSeveralHostsThePrimaryIsTaken() throws Exception {
    database = database.replace("@", "@127.0.0.1:" + postgres.startStandby() + ",");
    try {
      watch("1h").await("61 URLs listed");
    } finally {
      postgres.stopStandby();
    }
  }

  @Test
  void aNodeWorksBehindPgBouncer() throws Exception {
    TestPostgres.assumeInstalled("/usr/sbin/pgbouncer");
    int port = UploadServer.freePort();
    Process bouncer = postgres.startBouncer(port);
    try {
      database = database.replaceFirst(":\\d+/", ":" + port + "/");
      Node node = watch("1s");
      Await.until(
          "four rounds",
          () -> node.said().split("61 URLs listed", -1).length > 4 || !node.process().isAlive());
      assertThat(node.said()).contains("61 URLs listed").doesNotContain("refuses", "failed");
      assertThat(node.process().isAlive()).isTrue();
    } finally {
      bouncer.destroyForcibly().waitFor();
    }
  }

  @Test
  void aNodeWhoseClockIsAheadLeavesAHealthyOneAlone() throws Exception {
    TestPostgres.assumeInstalled("/usr/bin/faketime");
    latency = 200;
    Node healthy = watch("1h");
    awaitRequests(1);
    wrapper =
        List.of(
            "env",
            "FAKETIME_DONT_FAKE_MONOTONIC=1",
            "FAKETIME_FORCE_MONOTONIC_FIX=0",
            "faketime",
            "-m",
            "-f",
            "+40s");
    Node ahead = watch("1h");
    ahead.await("Joined");
    healthy.await("61 URLs listed");
    assertThat(ahead.said() + healthy.said())
        .doesNotContain("fallen silent", "left to the next node");
  }

  @Test
  void headSaysWhatGetSaysOfReadiness() throws Exception {
    database = database.replaceFirst(":\\d+/", ":" + UploadServer.freePort() + "/");
    Node node = start("serve", "--listen", "127.0.0.1:0");
    node.await("cannot be reached");
    String health =
        node.said().replaceFirst("(?s).*Open (http://[^/]+).*", "$1") + "/healthz?ready";
    assertThat(ServeFixture.ask("HEAD", health, "").status()).isEqualTo(503);
  }

  @Test
  void secretsAreStoredOnlyEncryptedAndSessionsCountOnEveryNode() throws Exception {
    String settings =
        "{\"url\": \""
            + site.origin()
            + "\", \"maxPages\": 2, \"secrets\": {\"header\": \"X-Key: hush\"}}";
    Node keyless = start("serve", "--listen", "127.0.0.1:0");
    assertThat(api("POST", keyless.origin() + "/api/sites", settings).body())
        .contains("SITEWALK_SECRET_KEY");
    String cookie =
        ServeFixture.ask(
                "GET",
                keyless.origin() + "/login?token=" + ServeFixture.TOKEN,
                "",
                "Host: localhost")
            .headers()
            .get("Set-Cookie")
            .replaceFirst(";.*", "");
    keyless.process().destroyForcibly().waitFor();

    environment.put("SITEWALK_SECRET_KEY", "k".repeat(32));
    Node keyed = start("serve", "--listen", "127.0.0.1:0");
    assertThat(
            ServeFixture.ask(
                    "GET", keyed.origin() + "/", "", "Host: localhost", "Cookie: " + cookie)
                .status())
        .isEqualTo(200);
    String path = api("POST", keyed.origin() + "/api/sites", settings).headers().get("Location");
    keyed.await("2 URLs listed");
    assertThat(site.requests().get(0).getHeaders().get("X-Key")).isEqualTo("hush");
    assertThat(query("SELECT s::text FROM sitewalk_site s").toString()).doesNotContain("hush");
    keyed.process().destroy();
    keyed.process().waitFor();

    environment.put("SITEWALK_SECRET_KEY", "x".repeat(32));
    Node other = start("serve", "--listen", "127.0.0.1:0");
    site.forget();
    api("POST", other.origin() + path + "/crawl", "");
    other.await("cannot be read with this node's SITEWALK_SECRET_KEY");
    assertThat(api("PUT", other.origin() + path, "{\"url\": \"" + site.origin() + "\"}").body())
        .contains("Nothing was saved");
    assertThat(site.requests()).isEmpty();
  }
}
