package dev.sitewalk.cli.watch;

import dev.sitewalk.result.CrawlException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * When a site's last good round began, kept beside its state so that a restart keeps the schedule.
 */
public record LastRound(Path file) {
  public static LastRound beside(Path database) {
    return new LastRound(
        database.resolveSibling(
            database.getFileName().toString().replaceFirst("\\.db$", ".schedule")));
  }

  /** Returns null if no round is on record, which at worst makes one run early. */
  public @Nullable Instant read() {
    try {
      return Instant.parse(Files.readString(file).strip());
    } catch (IOException | DateTimeParseException none) {
      return null;
    }
  }

  public void write(Instant began) {
    try {
      // A temporary file is private, as the rest of the state is, and renaming it cannot tear.
      Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".schedule", ".tmp");
      Files.move(Files.writeString(draft, began + "\n"), file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw CrawlException.ofFile("write", file, e);
    }
  }
}
