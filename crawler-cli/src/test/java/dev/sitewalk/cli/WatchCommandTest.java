package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.status;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.result.Run;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchCommandTest extends CommandFixture {
  private final List<String> rounds = new CopyOnWriteArrayList<>();

  private Run watch(Duration forHowLong, Object... more) {
    stopAt = clock.instant().plus(forHowLong);
    return run(
        Stream.concat(
                Stream.of("watch", site.origin(), "--state", state(), "-o", folder.resolve("out")),
                Stream.of(more))
            .toArray());
  }

  private void home(MockResponse... replies) {
    site.on(
        "/",
        request -> {
          rounds.add(clock.instant().toString().substring(8, 16));
          return replies[Math.min(rounds.size(), replies.length) - 1];
        });
  }

  @Test
  void aFailedRoundIsLoggedAndARestartKeepsTheSchedule() {
    home(TestSite.html("home"), status(404), TestSite.html("home"));
    assertThat(watch(Duration.ofHours(14), "--every", "6h").err())
        .contains("this round failed. Cannot fetch");
    watch(Duration.ofHours(5), "--every", "6h");
    assertThat(rounds).containsExactly("01T00:00", "01T06:00", "01T12:00", "01T18:00");
  }

  @Test
  void aLongRoundSkipsTheTimesThatItMissed() {
    site.on(
        "/",
        request -> {
          rounds.add(clock.instant().toString().substring(8, 16));
          clock.advance(Duration.ofMinutes(90));
          return TestSite.html("home");
        });
    watch(Duration.ofHours(5), "--every", "1h");
    assertThat(rounds).containsExactly("01T00:00", "01T02:00", "01T04:00");
  }

  @Test
  void cronRunsInItsZone() {
    home(TestSite.html("home"));
    watch(Duration.ofDays(2), "--cron", "30 3 * * *", "--timezone", "Asia/Tokyo");
    assertThat(rounds).containsExactly("01T18:30", "02T18:30");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--gzip|one schedule",
        "--every=0|more than zero",
        "--cron=daily|30 3 * * *",
        "--cron=0 0 30 2 *|never",
        "--cron=@daily,--timezone=Berlin|Europe/Berlin"
      })
  void aBadScheduleIsRefused(String args, String advice) {
    Run run = watch(Duration.ZERO, (Object[]) args.split(",", -1));
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains(advice);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void afterRunsOnChangeAndAgainUntilItSucceeds() throws IOException {
    home(TestSite.html("home"));
    String after =
        "cd '" + folder + "'; echo $SITEWALK_LISTED >> uploads; echo noise; test -e online";
    assertThat(crawl("--after", after).code()).isEqualTo(3);
    file("online", "");
    assertThat(crawl("--after", after, "--json").out()).doesNotContain("noise");
    assertThat(crawl("--after", after).code()).isZero();
    assertThat(read("uploads")).isEqualTo("1\n1\n");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void afterHasATimeLimitAndDoesNotHoldTheState() throws Exception {
    home(TestSite.html("home"));
    assertThat(crawl("--after", "exec sleep 600", "--after-timeout", "50ms").err())
        .contains("was stopped after 50 ms");
    Path started = folder.resolve("started");
    var slow =
        CompletableFuture.supplyAsync(
            () ->
                crawl(
                    "--after",
                    "cd '" + folder + "'; touch started; until test -e done; do sleep 0.05; done"));
    try {
      while (!Files.exists(started) && !slow.isDone()) {
        Thread.sleep(10);
      }
      assertThat(crawl().code()).isZero();
    } finally {
      file("done", "");
    }
    assertThat(slow.get().code()).isZero();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void eachRoundIsOneLineAndFailuresAreToldUntilTheSiteRecovers() throws IOException {
    home(TestSite.html("home"), status(404), status(404), TestSite.html("home"));
    Run run =
        watch(
            Duration.ofHours(4),
            "--every",
            "1h",
            "--on-failure",
            "echo $SITEWALK_OUTCOME >> '" + folder.resolve("alerts") + "'");
    assertThat(run.err().lines().filter(line -> !line.matches(".*(Stopped\\.|not-live).*")))
        .hasSize(5)
        .allMatch(line -> line.contains("; next at "));
    assertThat(read("alerts")).isEqualTo("failed\nfailed\nrecovered\n");
  }

  @Test
  void theLongestOverdueSiteComesFirst() throws IOException {
    Path config =
        file(
            "sites.toml",
            "state = 'state'\nparallel = 1\n"
                + Stream.of("a 3h", "b 1h", "c 2h")
                    .map(
                        each ->
                            "[[site]]\nurl = '%s/%2$s/'\nout = '%2$s'\nevery = '%3$s'\n"
                                .formatted(site.origin(), each.substring(0, 1), each.substring(2)))
                    .collect(joining()));
    site.leaves("/a/", "/b/", "/c/");
    run("watch", "--config", config);
    site.forget();
    clock.advance(Duration.ofHours(5));
    run("watch", "--config", config);
    assertThat(site.asked())
        .filteredOn(path -> path.endsWith("/"))
        .containsExactly("/b/", "/c/", "/a/");
  }

  @Test
  void sitesOnOneHostShareItsLimit() throws IOException {
    AtomicInteger inFlight = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    site.otherwise(
        request -> {
          most.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
          LockSupport.parkNanos(10_000_000);
          inFlight.decrementAndGet();
          return TestSite.html(prose(request.getTarget()) + links("a", "b", "c", "d", "e", "f"));
        });
    Path config =
        file(
            "sites.toml",
            "state = 'state'\nevery = '1h'\nconcurrency = 2\n"
                + Stream.of(numbered(4))
                    .map(
                        path ->
                            "[[site]]\nurl = '"
                                + site.origin()
                                + path
                                + "/'\nout = 'out"
                                + path
                                + "'\n")
                    .collect(joining()));
    assertThat(
            run("watch", "--config", config)
                .err()
                .lines()
                .filter(line -> line.contains("7 URLs listed")))
        .hasSize(4);
    assertThat(most.get()).isLessThanOrEqualTo(2);
  }
}
