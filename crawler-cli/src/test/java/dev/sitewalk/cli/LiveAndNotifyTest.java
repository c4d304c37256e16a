package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sitewalk.result.Run;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiveAndNotifyTest extends CommandFixture {
  @AutoClose private final TestSite chat = new TestSite().on("/hook/t0ken", status(200));

  @BeforeEach
  void aSite() {
    site.page("/", "/a").page("/a").robots("Sitemap: " + site.origin() + "/sitemap.xml");
  }

  private Run check() {
    return crawl("--fail-on", "not-live", "--problems", folder.resolve("problems.csv"));
  }

  private Run watch(Object... more) {
    stopAt = clock.instant().plus(Duration.ofMinutes(150));
    return run(
        Stream.concat(
                Stream.of(
                    "watch",
                    site.origin(),
                    "--every",
                    "1h",
                    "--state",
                    state(),
                    "-o",
                    folder.resolve("out")),
                Stream.of(more))
            .toArray());
  }

  private MockResponse fileOr404(String name) {
    try {
      return typed("application/xml", read(name));
    } catch (IOException none) {
      return status(404);
    }
  }

  @Test
  void aSitemapThatIsMissingStaleOrUnannouncedIsNotLive() throws IOException {
    assertThat(check().err()).contains("There is no sitemap at", "--publish can do that");
    assertThat(read("problems.csv")).contains("not-live");
    site.on("/sitemap.xml", fileOr404("out/sitemap.xml"));
    assertThat(check().code()).isZero();
    site.page("/", "/a", "/b").page("/b");
    assertThat(check().err()).contains("is not the latest");
    site.on("/sitemap.xml", fileOr404("out/sitemap.xml")).robots("");
    assertThat(check().err())
        .contains("robots.txt does not name the sitemap")
        .doesNotContain("not the latest");
  }

  @Test
  void aCacheIsAllowedADay() {
    crawl();
    site.on("/sitemap.xml", fileOr404("out/sitemap.xml"))
        .otherwise(request -> fileOr404("out/sitemap.xml"));
    site.page("/", "/a", "/b").page("/b");
    assertThat(check().code()).isZero();
    clock.advance(Duration.ofHours(25));
    assertThat(check().code()).isEqualTo(4);
  }

  @Test
  void aCacheThatIgnoresQueriesIsKnownByTheAgeOfItsCopy() {
    crawl();
    MockResponse cached = fileOr404("out/sitemap.xml").newBuilder().addHeader("Age", 600).build();
    site.otherwise(request -> cached).page("/", "/a", "/b").page("/b");
    assertThat(check().code()).isZero();
    clock.advance(Duration.ofMinutes(20));
    assertThat(check().err()).contains("Purge it");
  }

  @Test
  void everyRoundAsksButTheLogSaysItOnce() {
    assertThat(watch().err()).containsOnlyOnce("not-live: There is no sitemap");
    assertThat(site.asked()).filteredOn("/sitemap.xml"::equals).hasSizeGreaterThanOrEqualTo(3);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aRoundAsksOnlyOnceItsCommandHasUploaded() {
    site.on("/sitemap.xml", request -> fileOr404("www.xml"));
    assertThat(watch("--after", "cp $SITEWALK_SITEMAP " + folder.resolve("www.xml")).err())
        .doesNotContain("not-live");
    site.page("/", "/a", "/b").page("/b");
    assertThat(watch("--after", "true").err()).contains("not-live");
  }

  @Test
  void aPublicAddressIsNotAskedWithoutAnUpload() {
    assertThat(watch("--public-url", chat.origin()).err())
        .contains("2 URLs listed")
        .doesNotContain("not-live");
    assertThat(chat.requests()).isEmpty();
    assertThat(crawl("--public-url", chat.origin(), "--fail-on", "not-live").code()).isEqualTo(2);
  }

  @Test
  void aWebhookHearsOfEachChangeOfStateOnce() throws IOException {
    Object[] notify = {"--notify", chat.origin() + "/hook/t0ken"};
    crawl(notify);
    site.on("/", status(404));
    crawl(notify);
    crawl(notify);
    site.on("/", html("<meta name=robots content='noindex, <!channel> @here'>"));
    crawl(notify);
    site.page("/", "/a");
    crawl(notify);
    crawl(notify);
    List<JsonNode> posts = new ArrayList<>();
    for (RecordedRequest request : chat.requests()) {
      posts.add(new ObjectMapper().readTree(request.getBody().utf8()));
    }
    assertThat(posts)
        .map(post -> post.get("outcome").asText())
        .containsExactly("failed", "refused", "recovered");
    assertThat(posts.get(0).get("text").asText()).contains(site.origin(), "failed", "HTTP 404");
    assertThat(posts.get(1).get("text").asText())
        .contains("channel")
        .doesNotContain("<!channel>", "@here");
  }

  @Test
  void aPostThatFailsIsMadeAgainAndItsAddressIsNotPrinted() {
    chat.on("/hook/t0ken", status(500), status(200));
    site.on("/", status(404));
    String said = watch("--notify", chat.origin() + "/hook/t0ken").err();
    assertThat(said).containsOnlyOnce("did not take the message").doesNotContain("t0ken");
    assertThat(chat.requests()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "ftp://me:s3cret@example.test/www, unencrypted",
    "scp://me:s3cret@example.test/www, takes sftp://",
    "ftps://me@example.test/www, needs a login",
    "sftp://me:s3cret@example.test/www/sitemap.xml, takes a folder",
    "s3://bucket/www, AWS_ACCESS_KEY_ID"
  })
  void aDestinationThatCannotWorkIsBadUsage(String url, String words) {
    Run run = crawl("--publish", url);
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains(words).doesNotContain("s3cret");
  }
}
