package dev.sitewalk.server.site;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * When a site's last good round began, kept with its state so that a restart keeps the schedule.
 */
public record LastRound(Site site) {
  private static final String NOTE = "schedule";

  /** Returns null if no round is on record, which at worst makes one run early. */
  public @Nullable Instant read() {
    try {
      return Instant.parse(site.note(NOTE));
    } catch (DateTimeParseException none) {
      return null;
    }
  }

  public void write(Instant began) {
    site.putNote(NOTE, began.toString());
  }
}
