package dev.sitewalk.cli.flags;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.TypeConversionException;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({"0,0", "500ms,500", "1.5s,1500", "1h30m,5400000", "2 Days,172800000", "10min,600000"})
  void readsUnits(String text, long millis) {
    assertThat(new DurationConverter().convert(text)).hasMillis(millis);
  }

  @Test
  void noiseIsADurationOrAClearRefusal() {
    String[] pieces = {"1", "0", "999999", ".", "-", " ", "ms", "s", "m", "h", "d", "w", "x", "e"};
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      String text =
          random
              .ints(random.nextInt(7), 0, pieces.length)
              .mapToObj(piece -> pieces[piece])
              .collect(joining());
      try {
        assertThat(new DurationConverter().convert(text))
            .isBetween(Duration.ZERO, Duration.ofDays(3650));
        assertThat(text).doesNotContain("-", "x");
      } catch (TypeConversionException refusal) {
        assertThat(refusal).hasMessageContaining("'" + text + "'");
      }
    }
  }
}
