package dev.sitewalk.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class LocalDriverTest {
  @TempDir Path folder;

  /** Returns a driver that ends with a message twice, and then starts. */
  private Path failingTwice(String message) throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("chromedriver"),
            """
        #!/bin/sh
        echo >>"$0.tries"
        [ "$(wc -l <"$0.tries")" -gt 2 ] || { echo '%s'; exit 1; }
        echo 'ChromeDriver was started successfully on port 4321.'
        """
                .formatted(message));
    return Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void aDriverWhosePortIsTakenIsStartedAgain() throws IOException {
    try (LocalDriver driver =
        LocalDriver.start(failingTwice("IPv4 port not available. Exiting..."))) {
      assertThat(driver.address()).hasPort(4321);
    }
  }

  @Test
  void anyOtherFailureIsReportedAtOnce() throws IOException {
    Path program = failingTwice("libnss3.so is missing");
    assertThatThrownBy(() -> LocalDriver.start(program).close())
        .hasMessage("chromedriver did not start: libnss3.so is missing");
  }
}
