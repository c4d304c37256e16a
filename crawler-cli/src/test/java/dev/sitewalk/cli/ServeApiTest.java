package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitewalk.testing.ReleasedShop;
import dev.sitewalk.testing.TestSite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServeApiTest extends ServeFixture {
  @BeforeEach
  void aSmallShop() {
    site.page("/", "/shop/", "/a", "/b", "/c", "/gone")
        .page("/shop/", "/tea")
        .leaves("/a", "/b", "/c", "/tea");
  }

  private String plain(Object value) {
    return value.toString().replace(site.origin(), "");
  }

  @Test
  void anAddedSiteIsCrawledAndCanBeRead() throws Exception {
    serve();
    String path = add("");
    assertThat(get("/api/sites").get(0).get("listed").asInt()).isEqualTo(6);
    assertThat(api("GET", path + "/sitemap", "").body()).contains("/tea</loc>");
    assertThat(plain(get(path + "/urls?reason=listed&size=2&page=3").findValuesAsText("url")))
        .isEqualTo("[/shop/, /tea]");
    assertThat(get(path + "/urls?q=" + site.origin().substring(7) + "/TEA/").get("total").asInt())
        .isEqualTo(1);
    assertThat(get(path + "/urls?q=%25").get("total").asInt()).isZero();
    assertThat(plain(get(path + "/url?u=/tea").get("path")))
        .isEqualTo("[\"/\",\"/shop/\",\"/tea\"]");
    assertThat(plain(api("GET", path + "/tables/broken-link.csv", "").body()))
        .contains("broken-link,error,/gone,/,link");
    assertThat(api("GET", "/metrics", "").body())
        .containsPattern("sitewalk_listed_urls\\{.*} 6.0")
        .contains("sitewalk_failures_total");
    act(path, "compare?budget=3");
    assertThat(get(path + "/comparison").get("verdict").asText()).startsWith("With 3 fetches each");
    assertThat(
            api("POST", "/api/sites", "{\"url\": \"" + site.origin() + "/index.html\"}").status())
        .isEqualTo(409);
  }

  @Test
  void theSettingsThatAdviceNamesCanBeSet() throws Exception {
    site.on("/", html("<a href=/a rel=nofollow>A</a><a href='/?action=edit'>B</a>"))
        .page("/?action=edit");
    serve();
    String path = add("");
    assertThat(api("GET", path + "/url?u=/%3Faction=edit", "").body()).contains("\"view\"");
    api(
        "PUT",
        path,
        "{\"url\": \""
            + site.origin()
            + "\", \"followNofollow\": true, \"noTrapDetection\": true}");
    assertThat(act(path, "crawl").get("listed").asInt()).isEqualTo(3);
  }

  @Test
  void eachRecentRunKeepsItsChanges() throws Exception {
    serve();
    String path = add("");
    site.remove("/a");
    act(path, "crawl");
    assertThat(act(path, "crawl").get("trend")).hasToString("[6,5,5]");
    assertThat(plain(get(path + "/runs/2/changes").get(0).get("cause").asText()))
        .isEqualTo("deleted: HTTP 404");
    assertThat(get(path + "/runs").findValuesAsText("removed")).containsExactly("0", "1", "0");
  }

  @Test
  void aPreviewNamesWhatAPatternCutsOffAndSavesNothing() throws Exception {
    serve();
    String path = add("");
    String settings =
        "{\"url\": \""
            + site.origin()
            + "\", \"exclude\": [\"/shop/\"], \"unlist\": [\"/a\"], \"every\": \"2h\"}";
    assertThat(plain(api("POST", path + "/preview", settings).json().get("items")))
        .isEqualTo("[\"/a\",\"/shop/\",\"/tea\"]");
    assertThat(get(path).at("/settings/exclude")).isEmpty();
    assertThat(api("PUT", path, settings).json().get("nextRun").asText())
        .isEqualTo("2025-01-01T02:00:00Z");
    clock.advance(Duration.ofHours(2));
    Await.until("the scheduled round", () -> get(path).get("listed").asInt() == 3);
  }

  @Test
  void publishingAnywayPublishesTheVeryRunThatWasShown() throws Exception {
    serve();
    String path = add("");
    assertThat(api("POST", path + "/publish", "").status()).isEqualTo(409);
    site.page("/", "/a");
    assertThat(act(path, "crawl").get("state").asText()).isEqualTo("refused");
    assertThat(api("GET", path + "/sitemap", "").body()).contains("/tea");
    site.page("/").forget();
    assertThat(act(path, "publish?run=2").get("listed").asInt()).isEqualTo(2);
    assertThat(site.asked()).allMatch(asked -> asked.startsWith("/sitemap.xml"));
    assertThat(api("POST", path + "/publish?run=2", "").status()).isEqualTo(409);
  }

  @Test
  void sitesSurviveARestartAndThoseOfTheConfigFileAreReadOnly() throws Exception {
    try (TestSite other = new TestSite().page("/")) {
      Path config =
          file(
              "sites.toml",
              "header = ['X-Key: s3cret']\n[[site]]\nurl = '"
                  + other.origin()
                  + "'\nout = 'out'\n");
      serve("--config", config);
      String own = "/api/sites/" + get("/api/sites").get(0).get("id").asText();
      awaitIdle(own);
      String added = add(", \"maxDepth\": 1");
      assertThat(site.requests()).allMatch(request -> request.getHeaders().get("X-Key") == null);
      stop();
      site.forget();
      serve("--config", config);
      assertThat(get("/api/sites").findValuesAsText("listed")).containsExactly("1", "5");
      assertThat(site.requests()).isEmpty();
      assertThat(api("DELETE", own, "").status()).isEqualTo(409);
      assertThat(api("PUT", own, "{\"url\": \"" + other.origin() + "\"}").status()).isEqualTo(409);
      for (String page :
          List.of("/api/sites", own.substring(4), own.substring(4) + "/settings", "/metrics")) {
        assertThat(api("GET", page, "").body())
            .contains(other.origin().substring(7))
            .doesNotContain("s3cret", TOKEN);
      }
      assertThat(api("DELETE", added, "").status()).isEqualTo(204);
      stop();
      serve("--config", config);
      assertThat(get("/api/sites")).hasSize(1);
      assertThat(state().resolve("sitemaps/" + added.substring(11) + "/sitemap.xml")).exists();
    }
  }

  @Test
  void twoSitemapsOfOneSiteInOneFolderEachShowTheirOwn() throws Exception {
    String table = "[[site]]\nurl = '" + site.origin() + "'\n";
    serve(
        "--config",
        file(
            "sites.toml",
            table
                + "out = 'out/all.xml'\n"
                + table
                + "out = 'out/shop.xml'\ninclude = ['/shop/']\n"));
    List<String> paths =
        get("/api/sites").findValuesAsText("id").stream().map(id -> "/api/sites/" + id).toList();
    for (String path : paths) {
      awaitIdle(path);
    }
    assertThat(get(paths.get(0) + "/urls?reason=listed").get("total").asInt()).isEqualTo(6);
    assertThat(get(paths.get(1) + "/urls?reason=listed").get("total").asInt()).isEqualTo(1);
  }

  @Test
  void aRestartResumesACrawlThatWasAskedFor() throws Exception {
    serve();
    String path = add("");
    CountDownLatch reached = new CountDownLatch(1);
    site.on(
        "/tea",
        request -> {
          reached.countDown();
          return TestSite.html("late").newBuilder().headersDelay(1, TimeUnit.SECONDS).build();
        });
    api("POST", path + "/crawl", "");
    reached.await();
    stop();
    site.page("/tea", "/cups").leaves("/cups");
    serve();
    Await.until("the resumed round", () -> get(path).get("listed").asInt() == 7);
  }

  @Test
  void aWikisFrontPageGivesASitemapAddressOutsideItsScript() throws Exception {
    serve();
    site.page("/index.php/Main_Page");
    String id =
        api("POST", "/api/sites", "{\"url\": \"" + site.origin() + "/index.php/Main_Page\"}")
            .json()
            .get("id")
            .asText();
    awaitIdle("/api/sites/" + id);
    assertThat(plain(get("/api/sites/" + id).get("sitemapUrls"))).isEqualTo("[\"/sitemap.xml\"]");
  }

  @Test
  void onlyHealthAndSigningInNeedNoToken() throws Exception {
    serve();
    String path = add("");
    assertThat(ask("GET", origin + "/healthz", "").status()).isEqualTo(200);
    for (String closed :
        List.of(
            "/",
            "/live",
            "/metrics",
            "/api/sites",
            path + "/sitemap",
            path.substring(4),
            "/assets/../api/sites",
            "/nowhere")) {
      Reply reply = ask("GET", origin + closed, "", "Authorization: Bearer wrong");
      assertThat(reply.status()).as(closed).isEqualTo(401);
      assertThat(reply.body()).doesNotContain(site.origin().substring(7));
    }
    assertThat(ask("GET", origin + "/login?token=wrong", "").headers().get("Set-Cookie")).isNull();
    assertThat(log.toString(UTF_8)).doesNotContain(TOKEN);
  }

  @Test
  void otherSitesPagesCannotDriveIt() throws Exception {
    serve();
    String path = add("");
    Reply login = ask("GET", origin + "/login?token=" + TOKEN, "");
    assertThat(login.headers().get("Set-Cookie"))
        .contains("HttpOnly", "SameSite=Lax")
        .doesNotContain(TOKEN);
    assertThat(login.headers().get("Content-Security-Policy"))
        .contains("script-src 'self';", "frame-ancestors 'none'");
    String cookie = "Cookie: " + login.headers().get("Set-Cookie").replaceFirst(";.*", "");
    assertThat(ask("DELETE", origin + path, "", cookie, "Origin: " + site.origin()).status())
        .isEqualTo(403);
    assertThat(ask("DELETE", origin + path, "", cookie).status()).isEqualTo(403);
    assertThat(ask("GET", origin + path, "", cookie, "Host: rebound.test").status()).isEqualTo(403);
    assertThat(ask("DELETE", origin + path, "", cookie, "Origin: " + origin).status())
        .isEqualTo(204);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"url": "a.test", "after": "id"}|"after" cannot be set here
          {"url": "a.test", "out": "/etc"}|"out" cannot be set here
          {"url": "a.test", "proxy": "b.test"}|"proxy" cannot be set here
          {"url": "a.test/${HOME}"}|only in the config file
          {"url": "https://me:pw@a.test"}|takes no login
          {"url": "a.test", "publish": "sftp://me:pw@b.test/"}|takes no password
          {"url": "a.test", "sshKey": "/etc/key"}|"sshKey" cannot be set here
          {"url": "a.test", "user": "me", "secrets": {"password": "${PW}"}}|only in the config file
          {"url": "/etc"}|is not a URL
          {"url": "file:///etc"}|must start with http
          {"url": "a.test", "every": "1s"}|5 minutes or more
          {"url": "a.test", "cron": "0,58 * * * *"}|5 minutes or more
          {"url": "a.test", "exclude": ["cart"]}|must start with / or *
          {"url": "a.test", "maxPages": "many"}|wrong type
          {}|Give the site's address
          [|must be a JSON object
          """)
  void theBrowserCanSetNothingElse(String body, String why) throws Exception {
    serve();
    Reply reply = api("POST", "/api/sites", body);
    assertThat(reply.status()).isEqualTo(400);
    assertThat(reply.json().get("error").asText()).contains(why);
    assertThat(get("/api/sites")).isEmpty();
  }

  @Test
  void aLargeRequestIsRefused() throws Exception {
    serve();
    assertThat(api("POST", "/api/sites", " ".repeat(70_000)).body()).contains("64 KiB");
  }

  @Test
  void aServerThatOthersCanReachAsksNoPrivateAddress() throws Exception {
    serve();
    String path = add("");
    stop();
    site.forget();
    serve("--allow-host", "maps.test");
    assertThat(
            ask("GET", origin + path, "", "Host: maps.test", "Authorization: Bearer " + TOKEN)
                .status())
        .isEqualTo(200);
    assertThat(api("POST", "/api/sites", "{\"url\": \"" + site.origin() + "/shop/\"}").body())
        .contains("private address");
    assertThat(act(path, "crawl").get("message").asText()).contains("private address");
    assertThat(site.requests()).isEmpty();
  }

  @Test
  void aSitemapIsPublicOnlyIfItsOwnerSaysSo() throws Exception {
    serve();
    String path = add("");
    String folder = origin + "/sitemaps/" + path.substring(11) + "/";
    assertThat(ask("GET", folder + "sitemap.xml", "").status()).isEqualTo(404);
    api("PUT", path, "{\"url\": \"" + site.origin() + "\", \"serveSitemap\": true}");
    assertThat(ask("GET", folder + "sitemap.xml", "").body()).contains("/tea</loc>");
    assertThat(
            ask("GET", folder + "..%2F..%2Fsites%2F" + path.substring(11) + ".json", "").status())
        .isIn(400, 404);
  }

  @Test
  void theSitesOfRelease020AreShownAndCrawledOn() throws Exception {
    try (ZipInputStream zip = new ZipInputStream(ReleasedShop.open("format2/serve.zip"))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (!entry.isDirectory()) {
          Path file = state().resolve(entry.getName());
          Files.createDirectories(file.getParent());
          Files.copy(zip, file);
        }
      }
    }
    ReleasedShop.serve(site);
    serve("--proxy", site.origin());
    JsonNode shop = get("/api/sites/shop.test-7fe90c8a");
    assertThat(shop.get("state").asText()).isEqualTo("stopped");
    assertThat(shop.at("/settings/unlist")).hasToString("[\"/terms\"]");
    assertThat(act("/api/sites/shop.test-7fe90c8a", "crawl").get("trend")).hasToString("[5,5]");
  }

  @Test
  void theTableOfChangesQuotesAnEdit() throws Exception {
    serve();
    String path = add("");
    site.on("/a", html("<p>The ferry now leaves at noon."));
    act(path, "crawl");
    assertThat(api("GET", path + "/tables/changes.csv", "").body())
        .contains("The ferry now leaves at noon.");
  }
}
