package dev.sitewalk.server.round;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
  @ParameterizedTest
  @CsvSource({
    "30 2 * * *, 2025-03-29T12:00:00Z, 2025-03-30T01:30:00Z 2025-03-31T00:30:00Z",
    "30 2 * * *, 2025-10-25T12:00:00Z, 2025-10-26T00:30:00Z 2025-10-27T01:30:00Z",
    "@Midnight, 2025-01-01T12:00:00Z, 2025-01-01T23:00:00Z 2025-01-02T23:00:00Z",
    "@yearly, 2025-06-01T12:00:00Z, 2025-12-31T23:00:00Z 2026-12-31T23:00:00Z"
  })
  void aJobRunsOnceEvenWhenTheClocksChange(String expression, Instant now, String expected) {
    Schedule cron = Schedule.Cron.parse(expression, ZoneId.of("Europe/Berlin"));
    Instant first = cron.first(now);
    assertThat(first + " " + cron.next(first, first)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "0 0 */2 * 1, 2025-01-13 2025-01-27",
    "0 0 13 * */5, 2025-04-13 2025-06-13",
    "0 0 13 * 5, 2025-01-03 2025-01-10",
    "0 0 */10 * *, 2025-01-11 2025-01-21"
  })
  void bothDayFieldsMustMatchIfOneBeginsWithAStar(String expression, String expected) {
    Schedule cron = Schedule.Cron.parse(expression, ZoneOffset.UTC);
    Instant first = cron.first(Instant.parse("2025-01-01T12:00:00Z"));
    assertThat((first + " " + cron.next(first, first)).replace("T00:00:00Z", ""))
        .isEqualTo(expected);
  }
}
