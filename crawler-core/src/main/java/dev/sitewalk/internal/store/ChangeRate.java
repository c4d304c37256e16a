package dev.sitewalk.internal.store;

import dev.sitewalk.sitemap.ChangeFrequency;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Evidence of how often a page changes.
 *
 * <p>A visit shows only whether the page changed, not how many times, so changes divided by time is
 * too low. For n visits an interval I apart, X of which found a change, Cho and Garcia-Molina
 * ("Estimating Frequency of Change") give ln((n + 0.5) / (n - X + 0.5)) / I. {@link #perDay} is the
 * same estimator stated in time rather than visits, so that the intervals may differ.
 *
 * @param visits how many revisits there were
 * @param changes how many of them found a change
 * @param changedSeconds the total length of the intervals in which it changed
 * @param quietSeconds the total length of the others
 */
public record ChangeRate(int visits, int changes, long changedSeconds, long quietSeconds) {
  public static final ChangeRate UNKNOWN = new ChangeRate(0, 0, 0, 0);

  private static final double DAY = 86_400;
  private static final int FADE_AFTER_CHANGES = 32;
  private static final int FADE_AFTER_DAYS = 730;

  ChangeRate after(Duration interval, boolean changed) {
    long seconds = interval.toSeconds();
    if (seconds <= 0) {
      return this;
    }
    // Old evidence is halved now and then, so that the estimate follows a page whose habits change.
    if (changes >= FADE_AFTER_CHANGES || (days() > FADE_AFTER_DAYS && visits > 10)) {
      long stillChanged = changes == 0 ? 0 : changedSeconds * (changes / 2) / changes;
      return new ChangeRate(visits / 2, changes / 2, stillChanged, quietSeconds / 2)
          .after(interval, changed);
    }
    return changed
        ? new ChangeRate(visits + 1, changes + 1, changedSeconds + seconds, quietSeconds)
        : new ChangeRate(visits + 1, changes, changedSeconds, quietSeconds + seconds);
  }

  /** Returns for how long the page has been watched. */
  public double days() {
    return (changedSeconds + quietSeconds) / DAY;
  }

  /** Returns the estimated changes a day. */
  public double perDay() {
    if (changes == 0) {
      return 0;
    }
    double interval = (double) changedSeconds / changes;
    return Math.log1p(changedSeconds / (quietSeconds + interval / 2)) / interval * DAY;
  }

  /**
   * Returns the nearest changefreq, or null until five revisits have seen three changes over a day
   * or more, or have spanned 30 days.
   */
  public @Nullable ChangeFrequency frequency() {
    if (visits < 5 || days() < (changes >= 3 ? 1 : 30)) {
      return null;
    }
    // A page that never changed is not claimed to be steadier than the time it was watched. One
    // that changed every time is not claimed to be faster than it was visited.
    double period = changes == 0 ? days() : Math.max(1 / perDay(), days() / visits);
    // The bounds lie half-way between neighbouring frequencies, on a logarithmic scale.
    return period < 0.2
        ? ChangeFrequency.HOURLY
        : period < 2.6
            ? ChangeFrequency.DAILY
            : period < 14.5
                ? ChangeFrequency.WEEKLY
                : period < 105 ? ChangeFrequency.MONTHLY : ChangeFrequency.YEARLY;
  }
}
