package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.graph.Verdicts;
import org.jspecify.annotations.Nullable;

/** Of pages with the same bytes and the same spelling of their URL, lists the shortest. */
final class Duplicates {
  private final Verdicts verdicts;
  private @Nullable Long group;
  private int shortest;

  private Duplicates(Verdicts verdicts) {
    this.verdicts = verdicts;
  }

  static void keepShortest(Listing listing) {
    listing.store().forEachDuplicate(new Duplicates(listing.verdicts())::take);
  }

  private void take(Long key, int id) {
    if (!verdicts.isListed(id)) {
      return;
    }
    if (key.equals(group)) {
      verdicts.setDuplicate(id, shortest);
    } else {
      group = key;
      shortest = id;
    }
  }
}
