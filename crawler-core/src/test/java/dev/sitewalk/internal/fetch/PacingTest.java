package dev.sitewalk.internal.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import okhttp3.Headers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PacingTest {
  private static final long FAST = TimeUnit.MILLISECONDS.toNanos(50);
  private static final long SLOW = TimeUnit.SECONDS.toNanos(2);

  private final Throttle throttle = new Throttle(8);

  private void answer(int times, long nanos) {
    IntStream.range(0, times).forEach(i -> throttle.answered(nanos));
  }

  @Test
  void refusalsHalveTheLimitAndFiftySuccessesAddOne() {
    throttle.refused();
    throttle.refused();
    answer(49, FAST);
    assertThat(throttle.limit()).isEqualTo(2);
    answer(1, FAST);
    assertThat(throttle.limit()).isEqualTo(3);
    answer(1000, FAST);
    assertThat(throttle.limit()).isEqualTo(8);
  }

  @Test
  void aStreakOfSlowAnswersSlowsTheCrawlButOneDoesNot() {
    answer(20, FAST);
    answer(1, SLOW);
    answer(1, FAST);
    assertThat(throttle.limit()).isEqualTo(8);
    answer(24, SLOW);
    assertThat(throttle.limit()).isEqualTo(1);
  }

  @Test
  void pagesThatAreSlowAtAnyPaceBecomeTheNorm() {
    answer(20, FAST);
    answer(500, SLOW);
    assertThat(throttle.limit()).isEqualTo(8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "3|PT3S",
        "86400|PT24H",
        "Sat, 01 Jun 2024 10:00:30 GMT|PT30S",
        "Sat, 01 Jun 2024 09:00:00 GMT|",
        "soon|",
        "-1|",
        "99999999999|"
      })
  void readsRetryAfterInBothForms(String value, Duration expected) {
    assertThat(
            RetryAfter.of(
                Headers.of(HttpClients.RETRY_AFTER, value, "Date", "Sat, 01 Jun 2024 10:00:00 GMT"),
                Instant.EPOCH))
        .isEqualTo(expected);
  }
}
