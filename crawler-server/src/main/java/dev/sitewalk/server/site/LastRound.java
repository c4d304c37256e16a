package dev.sitewalk.server.site;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * When a site's last good round began, kept with its state so that a restart keeps the schedule.
 */
public record LastRound(Site site) {
  private static final String NOTE = "schedule";
  private static final String UNFINISHED = "unfinished";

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

  /** Returns whether a round has begun since, and not come to its end. */
  boolean isUnfinished() {
    return !site.note(UNFINISHED).isEmpty();
  }

  void setUnfinished(boolean unfinished) {
    site.putNote(UNFINISHED, unfinished ? "yes" : "");
  }
}
