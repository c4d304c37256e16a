package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.store.ChangeRate;
import java.time.Duration;

/**
 * Adaptive revisits: which known pages are worth a request in this round.
 *
 * <p>For a fixed number of requests, the mean delay in noticing a change is least when each page is
 * visited in proportion to the square root of its rate of change.
 *
 * @param roundGap the time since the round before, taken as the time until the next
 */
record RevisitPolicy(Duration roundGap) {
  private static final Duration LONGEST_WAIT = Duration.ofDays(14);

  /** The wait, in days, for a page that changes once a day. */
  private static final double WAIT_AT_DAILY = 0.9;

  /** New pages appear on hubs, so a late visit there delays more than the hub's own change. */
  private static final double HUB_HASTE = 4;

  boolean isDue(ChangeRate rate, boolean hub, Duration sinceVisit) {
    if (sinceVisit.isNegative() || sinceVisit.plus(roundGap).compareTo(LONGEST_WAIT) > 0) {
      return true;
    }
    // Until it has been watched for a while, a page is assumed to change every other day.
    double perDay = (rate.perDay() * rate.days() + 0.5) / (rate.days() + 1);
    double wait = WAIT_AT_DAILY / Math.sqrt(perDay);
    double days = sinceVisit.plus(roundGap.dividedBy(2)).toSeconds() / 86_400.0;
    return days >= (hub ? Math.min(1, wait / HUB_HASTE) : wait);
  }
}
