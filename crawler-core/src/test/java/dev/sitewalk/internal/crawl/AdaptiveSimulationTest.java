package dev.sitewalk.internal.crawl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sitewalk.internal.store.ChangeRate;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.result.Edit;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * 2,000 pages that change at random, watched daily for 90 days. docs/scheduling.md quotes what this
 * prints.
 */
class AdaptiveSimulationTest {
  private static final int PAGES = 2000;
  private static final int DAYS = 90;

  /** The times of each page's changes, in days. */
  private final List<double[]> changes = new ArrayList<>();

  private interface Plan {
    boolean visits(int page, int day, ChangeRate rate, int daysSinceVisit);
  }

  private record Outcome(int requests, double meanDelayHours, int longestWait) {}

  @BeforeEach
  void changeAtMixedRates() {
    Random random = new Random(1);
    for (int page = 0; page < PAGES; page++) {
      // 5% change daily, 15% weekly, 30% monthly and 50% yearly.
      double period = page < 100 ? 1 : page < 400 ? 7 : page < 1000 ? 30 : 365;
      changes.add(
          DoubleStream.iterate(
                  0, time -> time < DAYS, time -> time - period * Math.log(1 - random.nextDouble()))
              .skip(1)
              .toArray());
    }
  }

  private Outcome simulate(String name, Plan plan) {
    int requests = 0;
    int longestWait = 0;
    double delay = 0;
    for (int page = 0; page < PAGES; page++) {
      History history = History.first(null);
      double[] times = changes.get(page);
      int noticed = 0;
      // The rounds go on, uncounted, until the last change is noticed.
      for (int day = 1, last = 0; day <= DAYS || noticed < times.length; day++) {
        if (plan.visits(page, day, history.rate(), day - last)) {
          int before = noticed;
          for (; noticed < times.length && times[noticed] <= day; noticed++) {
            delay += day - times[noticed];
          }
          Duration interval = Duration.ofDays(day - last);
          history =
              noticed > before
                  ? history.changed(
                      interval,
                      null,
                      new Edit(Instant.EPOCH.plus(Duration.ofDays(day)), false, 0, 0, 0, false),
                      day)
                  : history.unchanged(interval);
          requests += day <= DAYS ? 1 : 0;
          longestWait = Math.max(longestWait, day - last);
          last = day;
        }
      }
    }
    Outcome outcome =
        new Outcome(
            requests,
            24 * delay / changes.stream().mapToInt(times -> times.length).sum(),
            longestWait);
    System.out.printf(
        Locale.ROOT,
        "%-12s %,8d requests, mean delay %.1f h%n",
        name,
        requests,
        outcome.meanDelayHours());
    return outcome;
  }

  @Test
  void savesSeventyPercentAndBeatsARotationOfTheSameCost() {
    RevisitPolicy policy = new RevisitPolicy(Duration.ofDays(1));
    Outcome everything = simulate("everything", (page, day, rate, since) -> true);
    Outcome adaptive =
        simulate(
            "adaptive",
            (page, day, rate, since) -> policy.isDue(rate, page % 50 == 0, Duration.ofDays(since)));
    double share = (double) adaptive.requests() / everything.requests();
    Outcome rotation =
        simulate(
            "rotation",
            (page, day, rate, since) ->
                (int) ((day + page * 0.618) * share) > (int) ((day - 1 + page * 0.618) * share));

    assertThat(share).isLessThan(0.3);
    assertThat(adaptive.meanDelayHours()).isLessThan(rotation.meanDelayHours());
    assertThat(adaptive.longestWait()).isLessThanOrEqualTo(14);
  }

  @Test
  void theEstimateAllowsForChangesBetweenVisits() {
    ChangeRate sixOfTen = new ChangeRate(10, 6, 6 * 86_400, 4 * 86_400);
    assertThat(sixOfTen.perDay()).isCloseTo(Math.log(10.5 / 4.5), within(1e-9)).isGreaterThan(0.6);
  }
}
