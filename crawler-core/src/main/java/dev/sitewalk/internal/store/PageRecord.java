package dev.sitewalk.internal.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a URL that has been asked for.
 *
 * @param run the run that asked last
 * @param checked when the answer was last confirmed
 * @param fault why the latest request failed; the answer may then be an earlier one
 * @param millis how long the server took to begin its answer, at least 1; 0 if that is not known
 */
public record PageRecord(
    int run,
    Instant checked,
    Answer answer,
    History history,
    @Nullable Fault fault,
    Freshness freshness,
    int millis) {
  /** For an answer that was not timed. */
  public PageRecord(
      int run,
      Instant checked,
      Answer answer,
      History history,
      @Nullable Fault fault,
      Freshness freshness) {
    this(run, checked, answer, history, fault, freshness, 0);
  }

  public PageRecord withMillis(int millis) {
    return new PageRecord(run, checked, answer, history, fault, freshness, millis);
  }

  public PageRecord withFreshness(Freshness freshness) {
    return new PageRecord(run, checked, answer, history, fault, freshness, millis);
  }

  public PageRecord withHistory(History history) {
    return new PageRecord(run, checked, answer, history, fault, freshness, millis);
  }
}
