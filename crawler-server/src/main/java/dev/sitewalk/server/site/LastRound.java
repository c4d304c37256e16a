package dev.sitewalk.server.site;

import dev.sitewalk.SiteNotes;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * When a site's last good round began, kept with its state so that a restart keeps the schedule.
 */
public record LastRound(SiteNotes notes) {
  private static final String NOTE = "schedule";

  /** Returns null if no round is on record, which at worst makes one run early. */
  public @Nullable Instant read() {
    try {
      return Instant.parse(notes.get(NOTE));
    } catch (DateTimeParseException none) {
      return null;
    }
  }

  public void write(Instant began) {
    notes.put(NOTE, began.toString());
  }
}
