package dev.sitewalk.internal.store;

import java.time.Duration;
import java.time.Instant;

/**
 * Whether a 304 may stand for a page's body. It says only that nothing has changed since, not that
 * the body was a good one.
 *
 * @param downloaded when the body last came
 * @param doubtedUntil a body that came before this is asked for again
 */
public record Freshness(Instant downloaded, Instant doubtedUntil) {
  public static final Freshness NONE = new Freshness(Instant.EPOCH, Instant.EPOCH);

  private static final Duration LONGEST_TRUST = Duration.ofDays(30);
  private static final Duration DOUBT = Duration.ofDays(7);

  public boolean allowsValidators(Instant now) {
    return !downloaded.isBefore(doubtedUntil)
        && !downloaded.isAfter(now)
        && downloaded.plus(LONGEST_TRUST).isAfter(now);
  }

  /** A doubt outlives a download of the same content, since a holding page may stand for days. */
  public Freshness downloadedAt(Instant now, boolean sameContent) {
    return new Freshness(
        now, sameContent && !doubtedUntil.isAfter(now.plus(DOUBT)) ? doubtedUntil : Instant.EPOCH);
  }

  public Freshness doubted() {
    return new Freshness(downloaded, downloaded.plus(DOUBT));
  }
}
