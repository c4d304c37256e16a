package dev.sitewalk.server.schedule;

import dev.sitewalk.server.site.Progress;
import dev.sitewalk.server.site.Request;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.server.site.SiteStatus;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A site as it stands.
 *
 * @param next null if it is stopped
 * @param progress null unless a turn is under way
 * @param requested what is waiting for its turn, if anything
 */
public record SiteView(
    Site site,
    SiteStatus status,
    @Nullable Instant next,
    @Nullable Progress progress,
    @Nullable Request requested) {
  /** Returns whether a turn is under way, or waiting. */
  public boolean isBusy() {
    return progress != null || requested != null;
  }
}
