package dev.sitewalk.internal.baseline;

import dev.sitewalk.internal.fetch.BuildFolder;
import dev.sitewalk.sitemap.W3cDate;
import java.util.stream.Stream;

/**
 * An hour that holds at least 90% of a set of page dates. Nobody edits a whole site in an hour, so
 * those dates only say when it was deployed.
 */
record DeployTime(long fromSecond, long toSecond) {
  private static final DeployTime NONE = new DeployTime(1, 0);
  private static final int LEAST_PAGES = 3;

  static DeployTime among(Stream<W3cDate> dates) {
    long[] sorted = dates.mapToLong(date -> date.instant().getEpochSecond()).sorted().toArray();
    int most = (int) Math.ceil(BuildFolder.NEARLY_ALL * sorted.length);
    long span = BuildFolder.BUILD_TIME.toSeconds();
    for (int first = 0; sorted.length >= LEAST_PAGES && first + most <= sorted.length; first++) {
      if (sorted[first + most - 1] - sorted[first] <= span) {
        return new DeployTime(sorted[first], sorted[first] + span);
      }
    }
    return NONE;
  }

  boolean exists() {
    return fromSecond <= toSecond;
  }

  boolean contains(W3cDate date) {
    return date.instant().getEpochSecond() >= fromSecond
        && date.instant().getEpochSecond() <= toSecond;
  }
}
