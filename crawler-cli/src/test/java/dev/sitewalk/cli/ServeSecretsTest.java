package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Sessions, and what the browser may set but not read. */
class ServeSecretsTest extends ServeFixture {
  private static final String FORM = "Content-Type: application/x-www-form-urlencoded";

  @BeforeEach
  void aSite() {
    site.page("/", "/a").leaves("/a");
  }

  private String cookie() throws IOException {
    return "Cookie: "
        + ask("GET", origin + "/login?token=" + TOKEN, "")
            .headers()
            .get("Set-Cookie")
            .replaceFirst(";.*", "");
  }

  private Reply put(String path, String url, String more) throws IOException {
    return api("PUT", path, "{\"url\": \"" + url + "\"" + more + "}");
  }

  @Test
  void aSessionEndsWithSigningOutAndWithTime() throws Exception {
    serve();
    String first = cookie();
    String second = cookie();
    assertThat(ask("POST", origin + "/logout", "", first, "Origin: " + origin).status())
        .isEqualTo(303);
    assertThat(ask("GET", origin + "/", "", first).status()).isEqualTo(401);
    assertThat(ask("GET", origin + "/", "", second).status()).isEqualTo(200);
    clock.advance(Duration.ofHours(13));
    assertThat(ask("GET", origin + "/", "", second).body())
        .contains("SITEWALK_TOKEN")
        .doesNotContain("Open the link");
  }

  @Test
  void signingInLeadsToThePageThatWasAskedForAndToNoOtherSite() throws Exception {
    serve();
    assertThat(ask("GET", origin + "/sites/x/urls", "").body())
        .contains("name=\"next\" value=\"/sites/x/urls\"");
    assertThat(
            ask("POST", origin + "/login", "token=" + TOKEN + "&next=/sites/x/urls", FORM)
                .headers()
                .get("Location"))
        .isEqualTo("/sites/x/urls");
    assertThat(
            ask("POST", origin + "/login", "token=" + TOKEN + "&next=//other.test/", FORM)
                .headers()
                .get("Location"))
        .isEqualTo("/");
  }

  @Test
  void behindAProxyThatDropsThePortOnlyItsOwnFormsWork() throws Exception {
    serve();
    String page = add("").substring("/api".length());
    String host = "Host: 127.0.0.1";
    String cookie =
        "Cookie: "
            + ask("POST", origin + "/login", "token=" + TOKEN, FORM, host, "Origin: " + origin)
                .headers()
                .get("Set-Cookie")
                .replaceFirst(";.*", "");
    String proof =
        ask("GET", origin + page, "", cookie, host)
            .body()
            .replaceFirst("(?s).*data-proof=\"(\\w+).*", "$1");
    assertThat(
            ask(
                    "POST",
                    origin + page + "/stop",
                    "proof=0",
                    FORM,
                    cookie,
                    host,
                    "Origin: " + site.origin())
                .status())
        .isEqualTo(403);
    assertThat(
            ask(
                    "POST",
                    origin + page + "/stop",
                    "",
                    FORM,
                    cookie,
                    host,
                    "Origin: http://127.0.0.1",
                    "Sec-Fetch-Site: same-site")
                .status())
        .isEqualTo(403);
    assertThat(
            ask(
                    "POST",
                    origin + page + "/stop",
                    "proof=" + proof,
                    FORM,
                    cookie,
                    host,
                    "Origin: " + origin)
                .status())
        .isEqualTo(303);
  }

  @Test
  void secretsAreKeptPrivatelyAndDroppedWhenTheirAddressChanges() throws Exception {
    serve();
    String path = add(", \"secrets\": {\"header\": \"X-Key: hush-1\"}");
    Path file = state().resolve("sites/" + path.substring(11) + ".json");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    String upload = ", \"publish\": \"sftp://me@127.0.0.1:" + UploadServer.freePort();
    assertThat(
            put(
                    path,
                    site.origin(),
                    upload + "/a\", \"secrets\": {\"publishPassword\": \"hush-2\"}")
                .status())
        .isEqualTo(200);
    assertThat(put(path, site.origin(), upload + "/b\"").json().get("secrets"))
        .hasToString("[\"header\",\"publishPassword\"]");
    assertThat(put(path, site.origin(), ", \"publish\": \"sftp://me@localhost/b\"").body())
        .contains("needs its password");
    stop();
    serve();
    site.forget();
    assertThat(act(path, "crawl").get("message").asText()).contains("Cannot upload");
    assertThat(site.requests().get(0).getHeaders().get("X-Key")).isEqualTo("hush-1");
    assertThat(api("GET", path.substring(4), "").body()).contains("has not gone out");
    assertThat(get(path) + api("GET", path.substring(4) + "/settings", "").body() + log)
        .doesNotContain("hush-");
    assertThat(put(path, site.origin().replace("http:", "https:"), "").json().get("secrets"))
        .isEmpty();
    assertThat(file).content().doesNotContain("hush-");
  }

  @Test
  void destinationsAndWebhooksObeyThePrivateAddressGuard() throws Exception {
    serve("--allow-host", "maps.test");
    for (String setting :
        List.of(
            "\"publish\": \"ftps://me@127.0.0.1/www\", \"secrets\": {\"publishPassword\": \"x\"}",
            "\"publish\": \"s3://key@bucket\", \"s3Endpoint\": \""
                + site.origin()
                + "\", \"secrets\": {\"publishPassword\": \"x\"}",
            "\"secrets\": {\"webhook\": \"" + site.origin() + "/hook\"}")) {
      assertThat(
              api("POST", "/api/sites", "{\"url\": \"https://shop.invalid\", " + setting + "}")
                  .body())
          .contains("private address");
    }
  }

  @Test
  void aSitesWebhookTheOperatorsAndIndexNowAllHear() throws Exception {
    try (TestSite others = new TestSite()) {
      others.otherwise(request -> status(200));
      serve(
          "--notify",
          others.origin() + "/operator",
          "--indexnow-endpoint",
          others.origin() + "/indexnow");
      String path =
          add(
              ", \"secrets\": {\"indexNowKey\": \"0123456789\", \"webhook\": \""
                  + others.origin()
                  + "/owner\"}");
      assertThat(get(path).get("message").asText())
          .contains("IndexNow was not told", "/KEY.txt")
          .doesNotContain("0123456789");
      site.on("/0123456789.txt", typed("text/plain", "0123456789"));
      assertThat(act(path, "crawl").get("state").asText()).isEqualTo("ok");
      site.on("/", status(503));
      act(path, "crawl");
      assertThat(others.asked()).containsExactlyInAnyOrder("/indexnow", "/operator", "/owner");
    }
  }

  @Test
  void aSiteThatMovesToTheConfigFileKeepsItsDownloadsWhichBearItsName() throws Exception {
    serve();
    String path = add("");
    stop();
    serve(site.origin(), "-o", folder.resolve("elsewhere"));
    assertThat(api("GET", path + "/sitemap", "").body()).contains("/a</loc>");
    assertThat(api("GET", path + "/tables/problems.csv", "").headers().get("Content-Disposition"))
        .endsWith(site.origin().substring(7).replace(':', '-') + "-problems.csv");
  }

  @Test
  void aSectionKeepsItsUploadWhenTheWholeSiteIsAdded() throws Exception {
    site.page("/blog/", "/blog/a").leaves("/blog/a");
    serve();
    String section =
        api(
                "POST",
                "/api/sites",
                "{\"url\": \""
                    + site.origin()
                    + "/blog/\", \"publish\": \"sftp://me@127.0.0.1:"
                    + UploadServer.freePort()
                    + "/blog\", \"secrets\": {\"publishPassword\": \"hush\"}}")
            .headers()
            .get("Location");
    awaitIdle(section);
    String whole =
        "/api" + api("POST", section.substring(4) + "/whole", "").headers().get("Location");
    assertThat(awaitIdle(whole).get("state").asText()).isEqualTo("ok");
    assertThat(get(whole).get("secrets")).isEmpty();
    assertThat(get(section).get("secrets")).hasSize(1);
  }
}
