package dev.sitewalk.internal.visit;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.FetchResult;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A site may answer any address with a random one of its items, such as a proverb. An item's own
 * page then looks like the probe's, but shows the same on every load. Safe for many threads.
 */
public final class Permalinks {
  /** A pick from a few may be the same several times in a row. */
  static final int RELOADS = 3;

  private final SiteProfile profile;
  private final Checks checks;
  private final Set<Integer> found = ConcurrentHashMap.newKeySet();

  public Permalinks(SiteProfile profile, Checks checks) {
    this.profile = profile;
    this.checks = checks;
  }

  /** Loads a page again if it may be one, and passes its visit on. */
  public Visit check(Visit visit) throws InterruptedException {
    NotFoundPage pattern = profile.probe().page();
    if (pattern != null
        && pattern.isRandomItem()
        && profile.matchesProbe(visit)
        && (visit.result() instanceof FetchResult.NotModified
            || visit.hasKnownBytes()
            || staysTheSame(visit, pattern, checks))) {
      found.add(visit.before().id());
    }
    return visit;
  }

  boolean contains(int id) {
    return found.contains(id);
  }

  /** Returns false if every load fails. */
  static boolean staysTheSame(Visit first, NotFoundPage pattern, Checks checks)
      throws InterruptedException {
    boolean confirmed = false;
    for (int load = 0; load < RELOADS; load++) {
      Visit again = checks.reload(first.before().id(), first.before().url());
      if (again != null && again.page() != null) {
        if (pattern.showAnotherItem(requireNonNull(first.page()), again.page())) {
          return false;
        }
        confirmed = true;
      }
    }
    return confirmed;
  }
}
