package dev.sitewalk.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.testing.TestClock;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  @Test
  void aPipeGetsALineEveryFewMinutes() {
    TestClock clock = new TestClock();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    ProgressLine line =
        new ProgressLine(new Terminal(System.out, new PrintStream(err, true, UTF_8), false), clock);
    for (int minute = 1; minute <= 7; minute++) {
      clock.advance(Duration.ofMinutes(1));
      line.onProgress(1000 * minute, 5, 1);
    }
    assertThat(err.toString(UTF_8).lines())
        .hasSize(2)
        .last()
        .asString()
        .endsWith("6,000 done, 5 queued, 1 error.");
  }
}
