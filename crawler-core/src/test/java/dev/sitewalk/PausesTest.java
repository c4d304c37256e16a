package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.result.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Delays, pauses and rate limits, on a clock that moves only when the crawl sleeps. */
class PausesTest extends CrawlFixture {
  private final Instant began = clock.instant();
  private final List<Long> seconds = new CopyOnWriteArrayList<>();

  private long now() {
    return Duration.between(began, clock.instant()).toSeconds();
  }

  private void timed(Function<RecordedRequest, MockResponse> route) {
    site.otherwise(
        request -> {
          seconds.add(now());
          return route.apply(request);
        });
  }

  private static MockResponse page(RecordedRequest request, int pages) {
    return html(prose(request.getTarget()) + links(numbered(pages)));
  }

  private CrawlOptions.Builder oneAtATime() {
    return options().http(HttpOptions.builder().concurrency(1).build());
  }

  @Test
  void aDelayLiesBetweenAllRequests() {
    timed(request -> page(request, 3));
    crawl(options().http(http().concurrency(1).delay(Duration.ofSeconds(7)).build()));
    // robots.txt comes at 0, and the probe at 14.
    assertThat(seconds).containsExactly(7L, 21L, 28L, 35L);
  }

  @Test
  void soDoesACrawlDelay() {
    site.robots("User-agent: *\nCrawl-delay: 20");
    timed(request -> page(request, 2));
    crawl(oneAtATime());
    assertThat(seconds).containsExactly(20L, 60L, 80L);
  }

  @ParameterizedTest
  @CsvSource({"429,30,30", "503,30,30", "429,240,240", "429,3600,300", "503,600,60"})
  void retryAfterIsWaitedUpToALimitAndToldOnce(int status, int asked, long waited) {
    timed(
        request ->
            request.getTarget().equals("/p0") && now() < waited
                ? status(status, "Retry-After: " + asked)
                : page(request, 2));
    assertThat(crawl(oneAtATime()).listed()).hasSize(3);
    assertThat(seconds).containsExactly(0L, 0L, waited, waited);
    assertThat(notices)
        .singleElement()
        .asString()
        .startsWith(site.origin() + "/p0 answered " + status);
  }

  @Test
  void aSiteThatRefusesFromTheStartFailsQuickly() {
    site.on("/robots.txt", status(503, "Retry-After: 600"));
    assertThatThrownBy(this::crawl)
        .hasMessageContainingAll("503", "maintenance")
        .hasMessageNotContaining("ignoreRobots");
    site.remove("/robots.txt").on("/", status(503, "Retry-After: 600"));
    assertThatThrownBy(this::crawl).hasMessageContaining("503");
    assertThat(now()).isLessThan(5);
  }

  @ParameterizedTest
  @CsvSource({"429,300", "503,60", "403,60"})
  void aSiteThatClosesIsWaitedForWithinLimits(int status, long limit) {
    timed(request -> seconds.size() > 10 ? status(status, "Retry-After: 600") : page(request, 40));
    assertThatThrownBy(() -> crawl(oneAtATime())).hasMessageContaining("HTTP " + status);
    assertThat(now()).isBetween(limit * 2 / 3, limit + 15);
  }

  @ParameterizedTest
  @ValueSource(ints = {429, 503, 403})
  void aTimeLimitCutsEveryWait(int status) {
    timed(request -> seconds.size() > 10 ? status(status, "Retry-After: 50") : page(request, 40));
    CrawlOptions.Builder options = oneAtATime().maxTime(Duration.ofSeconds(20));
    if (status == 403) {
      assertThatThrownBy(() -> crawl(options)).hasMessageContaining("shut the crawl out");
    } else {
      assertThat(crawl(options).summary().leftOut()).containsOnlyKeys(Reason.LIMIT);
    }
    assertThat(now()).isLessThanOrEqualTo(20);
  }

  @Test
  void aFewPagesThatAlwaysAskForAPauseDoNotHoldUpTheRest() {
    timed(
        request ->
            request.getTarget().endsWith("5")
                ? status(503, "Retry-After: 600")
                : page(request, 100));
    assertThat(crawl(oneAtATime()).summary().failed()).isEqualTo(10);
    assertThat(now()).isLessThan(5 * 60);
  }

  @ParameterizedTest
  @CsvSource({"429,4,2", "429,1,0.2", "503,4,1", "403,4,2", "430,1,1", "202,4,0.5"})
  void aTokenBucketMakesTheCrawlSlowerAndNeverShorter(
      int status, int concurrency, double perSecond) {
    double[] tokens = {5, 0};
    timed(
        request -> {
          synchronized (tokens) {
            double time = Duration.between(began, clock.instant()).toMillis() / 1000.0;
            tokens[0] = Math.min(5, tokens[0] + (time - tokens[1]) * perSecond);
            tokens[1] = time;
            if (tokens[0] < 1) {
              return status(status);
            }
            tokens[0]--;
          }
          return page(request, 80);
        });
    Result result = crawl(options().http(HttpOptions.builder().concurrency(concurrency).build()));
    assertThat(result.listed()).hasSize(81);
    assertThat(result.summary().failed()).isZero();
    assertThat(now()).isLessThan((long) (4 * 80 / perSecond));
  }

  @Test
  void soDoesAWindowOfAMinute() {
    Map<Long, Integer> perMinute = new ConcurrentHashMap<>();
    timed(
        request ->
            perMinute.merge(now() / 60, 1, Integer::sum) > 30 ? status(429) : page(request, 100));
    assertThat(crawl(options().http(HttpOptions.builder().build())).listed()).hasSize(101);
  }
}
