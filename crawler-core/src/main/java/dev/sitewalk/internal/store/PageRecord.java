package dev.sitewalk.internal.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a URL that has been asked for.
 *
 * @param run the run that asked last
 * @param checked when the answer was last confirmed
 * @param fault why the latest request failed; the answer may then be an earlier one
 */
public record PageRecord(
    int run,
    Instant checked,
    Answer answer,
    History history,
    @Nullable Fault fault,
    Freshness freshness) {
  public PageRecord withFreshness(Freshness freshness) {
    return new PageRecord(run, checked, answer, history, fault, freshness);
  }

  public PageRecord withHistory(History history) {
    return new PageRecord(run, checked, answer, history, fault, freshness);
  }
}
