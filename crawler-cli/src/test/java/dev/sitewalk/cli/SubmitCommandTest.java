package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.result.Run;
import dev.sitewalk.testing.TestSite;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okio.Buffer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SubmitCommandTest extends CommandFixture {
  private static final String KEY = "0123456789abcdef";

  @AutoClose final TestSite engine = new TestSite().otherwise(request -> status(202));

  @BeforeEach
  void crawled() {
    site.page("/", "/a", "/b")
        .leaves("/a", "/b")
        .on("/" + KEY + ".txt", typed("text/plain", KEY + "\n"));
    crawl("--indexnow-key", KEY, "--indexnow-endpoint", engine.origin());
    assertThat(engine.requests()).as("sent unasked").isEmpty();
  }

  private Run submit(Object... more) {
    engine.forget();
    return run(
        Stream.concat(
                Stream.of(
                    "submit",
                    site.origin(),
                    "--state",
                    state(),
                    "--indexnow-endpoint",
                    engine.origin(),
                    "--baidu-endpoint",
                    engine.origin()),
                Stream.of(more))
            .toArray());
  }

  private List<String> sent() {
    return engine.requests().stream()
        .flatMap(
            request ->
                Pattern.compile(Pattern.quote(site.origin()) + "(/\\w*)")
                    .matcher(request.getBody().utf8())
                    .results())
        .map(url -> url.group(1))
        .toList();
  }

  @Test
  void eachChangeIsSentOnceAndARefusalKeepsItPending() {
    assertThat(submit("--dry-run").out()).hasLineCount(3);
    assertThat(submit("--indexnow-key", KEY, "--header", "X-Key: s3cret").code()).isZero();
    assertThat(sent()).containsExactly("/", "/a", "/b");
    assertThat(engine.requests().get(0).getHeaders().get("X-Key")).isNull();

    site.page("/", "/a");
    engine.otherwise(request -> status(429));
    assertThat(
            crawl("--submit", "--indexnow-key", KEY, "--indexnow-endpoint", engine.origin()).code())
        .isEqualTo(3);
    IntStream.range(0, 6).forEach(round -> crawl());
    engine.otherwise(request -> status(200));
    submit("--indexnow-key", KEY);
    assertThat(sent()).containsExactly("/", "/b");
    assertThat(submit("--indexnow-key", KEY).err()).contains("nothing new");
    assertThat(engine.requests()).isEmpty();
  }

  @Test
  void theKeyFileIsCheckedFirst() {
    Run run = submit("--indexnow-key", "another-key");
    assertThat(run.code()).isEqualTo(1);
    assertThat(run.err())
        .contains("/another-key.txt answered HTTP 404", "with the key as its only text");
    assertThat(engine.requests()).isEmpty();
    assertThat(submit().err()).contains("yours to choose");
  }

  @Test
  void baidusQuotaIsUsedUpAndTheRestWaits() {
    AtomicInteger quota = new AtomicInteger(2);
    engine.otherwise(
        request -> {
          int urls = (int) request.getBody().utf8().lines().count();
          return urls > quota.get()
              ? status(400).newBuilder().body("{\"error\":400,\"message\":\"over quota\"}").build()
              : typed(
                  "application/json",
                  "{\"success\":" + urls + ",\"remain\":" + quota.addAndGet(-urls) + "}");
        });
    assertThat(submit("--baidu-token", "s3cret").err())
        .contains("sent 2 URLs; 1 still pending, held back by today's quota");
    quota.set(10);
    assertThat(submit("--baidu-token", "s3cret").code()).isZero();
    assertThat(sent()).containsExactly("/");
    assertThat(engine.requests().get(0).getUrl().queryParameter("site")).isEqualTo(site.origin());
  }

  @Test
  void whatBaiduRefusesStaysPendingAndTheTokenIsNotPrinted() {
    engine.otherwise(
        request ->
            status(401).newBuilder().body("{\"message\":\"token s3cret is not valid\"}").build());
    assertThat(submit("--baidu-token", "s3cret").err())
        .contains("3 still pending", "--baidu-token")
        .doesNotContain("s3cret");
    engine.otherwise(
        request ->
            typed(
                "application/json",
                "{\"success\":2,\"remain\":9,\"not_valid\":[\"" + site.origin() + "/a\"]}"));
    assertThat(submit("--baidu-token", "s3cret").code()).isEqualTo(1);
    assertThat(submit("--baidu-token", "s3cret", "--dry-run").out().lines())
        .containsExactly(site.origin() + "/a");
  }

  private void baiduTakesAll() {
    engine.otherwise(
        request ->
            typed(
                "application/json",
                "{\"success\":" + request.getBody().utf8().lines().count() + "}"));
  }

  @Test
  void baiduGetsTheNewestFirstAndNoRemovals() {
    site.page("/", "/a", "/new").page("/new");
    crawl();
    baiduTakesAll();
    submit("--baidu-token", "s3cret");
    assertThat(sent()).containsExactly("/new", "/", "/a");
  }

  @Test
  void longListsAreSplit() {
    site.page("/", TestSite.numbered(10_000)).otherwise(request -> typed("application/pdf", ""));
    crawl("--force", "--concurrency", 16);
    submit("--indexnow-key", KEY);
    assertThat(engine.requests())
        .extracting(request -> request.getBody().utf8().split("http://", -1).length - 1)
        .containsExactly(10_000, 3);
    baiduTakesAll();
    submit("--baidu-token", "s3cret");
    assertThat(engine.requests())
        .extracting(request -> request.getBody().utf8().lines().count())
        .containsExactly(2000L, 2000L, 2000L, 2000L, 2000L, 1L);
  }

  @Test
  void aKeyThatIsStillBeingVerifiedMeansWaitAndOneInUtf16IsNamed() {
    engine.otherwise(
        request ->
            status(403)
                .newBuilder()
                .body("{\"errorCode\":\"SiteVerificationNotCompleted\"}")
                .build());
    assertThat(submit("--indexnow-key", KEY).err())
        .contains("try again in a while", "3 still pending");
    site.on(
        "/" + KEY + ".txt",
        status(200)
            .newBuilder()
            .body(new Buffer().writeString(KEY, StandardCharsets.UTF_16))
            .build());
    assertThat(submit("--indexnow-key", KEY).err()).contains("must be saved as UTF-8");
  }
}
