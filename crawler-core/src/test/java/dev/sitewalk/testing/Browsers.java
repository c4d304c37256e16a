package dev.sitewalk.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Lets browser tests be skipped, visibly, where there is no browser. In CI they must run. */
public final class Browsers {
  private Browsers() {}

  /** Returns chromedriver's path. */
  public static Path assumeInstalled() {
    Optional<Path> driver =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, "chromedriver"))
            .filter(Files::isExecutable)
            .findFirst();
    if (driver.isEmpty() && !Boolean.getBoolean("browser.required")) {
      System.err.println("Skipping a browser test: chromedriver is not on PATH.");
      Assumptions.abort("chromedriver is not on PATH");
    }
    return driver.orElseThrow();
  }
}
