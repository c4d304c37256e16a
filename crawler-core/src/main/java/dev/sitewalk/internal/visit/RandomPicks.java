package dev.sitewalk.internal.visit;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.store.Content;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A site may answer any address with a random one of its items, such as a proverb. An item's own
 * page then looks like the probe's, but shows the same on every load. Safe for many threads.
 */
public final class RandomPicks {
  /** A pick from a few may be the same several times in a row. */
  static final int RELOADS = 3;

  private final SiteProfile profile;
  private final Checks checks;
  private final Map<Integer, Boolean> isPick = new ConcurrentHashMap<>();

  public RandomPicks(SiteProfile profile, Checks checks) {
    this.profile = profile;
    this.checks = checks;
  }

  /** Loads a page again if it may be a random pick, and passes its visit on. */
  public Visit check(Visit visit) throws InterruptedException {
    NotFoundPage pattern = profile.probe().page();
    if (pattern != null && pattern.isRandomItem() && profile.likenessOf(visit) != Likeness.NONE) {
      Content known = visit.before().content();
      boolean unchanged =
          visit.page() == null || (known != null && pattern.keepsItem(known.facts(), visit.page()));
      isPick.put(visit.before().id(), !unchanged && showsAnotherItem(visit, pattern, checks));
    }
    return visit;
  }

  /** Returns whether a visit got what the probe gets, and not an item's own page. */
  boolean isSoft404(Visit visit) {
    Likeness likeness = profile.likenessOf(visit);
    return likeness != Likeness.NONE
        && isPick.getOrDefault(visit.before().id(), likeness == Likeness.FULL);
  }

  static boolean showsAnotherItem(Visit first, NotFoundPage pattern, Checks checks)
      throws InterruptedException {
    for (int load = 0; load < RELOADS; load++) {
      Visit again = checks.reload(first.before().id(), first.before().url());
      if (again != null
          && again.page() != null
          && pattern.showAnotherItem(requireNonNull(first.page()), again.page())) {
        return true;
      }
    }
    return false;
  }
}
