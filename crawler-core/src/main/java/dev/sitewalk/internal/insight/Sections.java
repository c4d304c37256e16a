package dev.sitewalk.internal.insight;

import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.url.Site;

/** The first-level folders of a site, numbered, and which one each listed page is in. */
final class Sections {
  private final IntColumn numbers = new IntColumn();
  private String current = "";
  private int waitingIndex;
  private int count;

  /** In URL order a folder's pages stand together, so no table of names is needed. */
  Sections(Listing listing) {
    Site site = listing.rules().site();
    listing
        .store()
        .forEachByUrl(
            listing.verdicts()::isListed,
            row -> {
              String section = site.section(row.url());
              if (section.equals("/")) {
                return;
              }
              if (!section.equals(current)) {
                current = section;
                count++;
                // Many sites give every article a folder. One with nothing else in it is no
                // section.
                waitingIndex = row.url().path().endsWith(section) ? row.id() : 0;
              }
              if (waitingIndex != row.id()) {
                numbers.set(row.id(), count);
                numbers.set(waitingIndex, count);
              }
            });
  }

  /** Returns 0 for the top level. */
  int of(int id) {
    return numbers.get(id);
  }
}
