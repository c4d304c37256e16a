package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.redirect;
import static dev.sitewalk.testing.TestSite.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import okio.Buffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest extends CrawlFixture {
  private static final MockResponse RESET =
      new MockResponse.Builder().onResponseStart(new SocketEffect.CloseSocket()).build();
  private static final MockResponse STALL =
      new MockResponse.Builder().onResponseStart(SocketEffect.Stall.INSTANCE).build();

  @ParameterizedTest
  @ValueSource(ints = {408, 500})
  void aPageIsTriedThreeTimes(int status) {
    site.page("/", "/a", "/b")
        .on("/a", status(status), status(status), html("a"))
        .on("/b", status(status, "Retry-After: 99999999999"));
    Result result = crawl(options().http(http().concurrency(1).build()));
    assertThat(result.listed()).containsExactly("/", "/a");
    assertThat(result.summary().failed()).isEqualTo(1);
    assertThat(site.asked()).containsExactly("/", "/a", "/a", "/a", "/b", "/b", "/b");
  }

  @Test
  void aRefusalCostsNoTryWhileRequestsOverlap() {
    site.page("/", "/a").on("/a", status(503), status(503), status(503), status(503), html("a"));
    assertThat(crawl().listed()).containsExactly("/", "/a");
  }

  @ParameterizedTest
  @CsvSource({"80, 500", "400, 2147483647"})
  void aStalledPageHoldsUpNoOtherEvenUnderABudget(int pages, int budget) {
    CountDownLatch others = new CountDownLatch(pages);
    site.page(
            "/",
            Stream.concat(Stream.of("/slow"), Stream.of(numbered(pages))).toArray(String[]::new))
        .otherwise(
            request -> {
              others.countDown();
              return html(prose(request.getTarget()));
            })
        .on(
            "/slow",
            request -> {
              try {
                return others.await(20, TimeUnit.SECONDS) ? html("at last") : status(404);
              } catch (InterruptedException e) {
                throw new AssertionError(e);
              }
            });
    assertThat(crawl(options().maxPages(budget)).listed()).hasSize(pages + 2);
  }

  @Test
  void aDrippingBodyTimesOut() {
    site.page("/", "/drip")
        .on(
            "/drip",
            html("x".repeat(1000)).newBuilder().throttleBody(1, 50, TimeUnit.MILLISECONDS).build());
    assertThat(
            crawl(options().http(http().timeout(Duration.ofMillis(500)).build()))
                .pages()
                .get("/drip")
                .detail())
        .isEqualTo("timed out after 500 ms");
  }

  @Test
  void aBodyIsLimitedAfterDecoding() throws IOException {
    site.page("/", "/fits", "/bomb")
        .on("/fits", packed(15 << 20))
        .on("/bomb", packed((15 << 20) + 1));
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", "/fits");
    assertThat(result.pages().get("/bomb").detail()).contains("15 MiB");
    assertThat(site.asked()).containsOnlyOnce("/bomb");
  }

  @Test
  void readsBrotliOverHttp2() {
    // An uncompressed Brotli block, by RFC 7932: three bytes of header, the text, and an empty last
    // block.
    String page = links("/a");
    Buffer brotli =
        new Buffer()
            .writeShortLe(((page.length() - 1) << 4) & 0xFFFF)
            .writeByte(0x10)
            .writeUtf8(page)
            .writeByte(3);
    var certificate = AccessTest.certificate();
    try (TestSite secure = AccessTest.secureSite(certificate)) {
      secure.on("/", html("", "Content-Encoding: br").newBuilder().body(brotli).build()).page("/a");
      assertThat(crawl(options(secure.origin()).http(http().insecure(true).build())).listed())
          .hasSize(2);
      assertThat(secure.requests()).allMatch(request -> request.getVersion().equals("HTTP/2"));
    }
  }

  @Test
  void redirectsEndAfterTwentyHops() {
    site.page("/", "/x", "/hop/0", "/ok/0")
        .on("/x", redirect("/y"))
        .on("/y", redirect("/x"))
        .page("/ok/20")
        .otherwise(
            request ->
                redirect(
                    String.valueOf(Integer.parseInt(request.getUrl().pathSegments().get(1)) + 1)));
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", "/ok/20");
    assertThat(result.warnings()).contains("Redirects that never end: 2");
    assertThat(site.asked()).contains("/hop/20").doesNotContain("/hop/21");
  }

  @Test
  void aSiteThatGoesDownEndsTheRunAndIsResumed() {
    AtomicInteger untilDown = new AtomicInteger(150);
    site.otherwise(
        request ->
            untilDown.decrementAndGet() < 0
                ? status(502)
                : html(prose(request.getTarget()) + links(numbered(300))));
    assertThatThrownBy(this::crawl).hasMessageContaining("went down");
    assertThat(site.asked()).hasSizeLessThan(150 + 3 * 60);
    assertThat(sitemap()).doesNotExist();

    untilDown.set(Integer.MAX_VALUE);
    assertThat(crawl().listed()).hasSize(301);
    assertThat(site.asked()).hasSizeBetween(152, 190);
  }

  @Test
  void aBrokenSectionIsNoOutage() {
    site.page("/", numbered(30)).otherwise(request -> status(500));
    assertThat(crawl().summary().failed()).isEqualTo(30);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aCrawlThroughChaosEqualsTheCleanOne(int seed) {
    Function<RecordedRequest, MockResponse> clean =
        request ->
            html(
                prose(request.getTarget())
                    + links(
                        new Random(request.getTarget().hashCode())
                            .ints(4, 0, 200)
                            .mapToObj(i -> "/p" + i)
                            .toArray(String[]::new)));
    site.otherwise(clean);
    String expected = crawl().xml();

    Map<String, Integer> tries = new ConcurrentHashMap<>();
    List<MockResponse> faults =
        List.of(
            RESET,
            STALL,
            status(500),
            status(503),
            html("cut".repeat(99))
                .newBuilder()
                .onResponseBody(new SocketEffect.CloseSocket())
                .build());
    AtomicInteger dealt = new AtomicInteger();
    site.otherwise(
        request -> {
          int attempt = tries.merge(request.getTarget(), 1, Integer::sum);
          SplittableRandom dice =
              new SplittableRandom(Objects.hash(seed, request.getTarget(), attempt));
          return attempt < 3 && dice.nextInt(10) == 0
              ? faults.get(dealt.getAndIncrement() % faults.size())
              : clean.apply(request);
        });
    assertThat(
            crawl(options().fresh(true).http(http().timeout(Duration.ofMillis(500)).build())).xml())
        .isEqualTo(expected);
    assertThat(dealt).hasValueGreaterThan(10);
  }

  private static MockResponse packed(int size) throws IOException {
    Buffer body = new Buffer();
    try (OutputStream out = new GZIPOutputStream(body.outputStream())) {
      out.write(" ".repeat(size).getBytes(UTF_8));
    }
    return html("", "Content-Encoding: gzip").newBuilder().body(body).build();
  }
}
