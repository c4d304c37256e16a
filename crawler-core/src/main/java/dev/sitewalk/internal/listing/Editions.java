package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.url.Site;

/** What was published, and when each URL last changed in it. Editions are numbered from 1. */
public final class Editions {
  private final CrawlStore store;

  public Editions(CrawlStore store) {
    this.store = store;
  }

  /** Returns the number that the next published sitemap will have. */
  public int next() {
    return (int) store.getNumber("edition") + 1;
  }

  /** Returns a column that is not zero for the URLs of the last published sitemap. */
  public IntColumn lastListed() {
    return store.column("published");
  }

  /** Under another public address, every URL is new. */
  IntColumn lastListed(Site site) {
    return store.get("edition.origin").equals(site.publicRoot().origin())
        ? lastListed()
        : new IntColumn();
  }

  void record(Listing listing) {
    int edition = next();
    IntColumn published = new IntColumn();
    listing
        .verdicts()
        .ids()
        .filter(listing.verdicts()::isListed)
        .forEach(id -> published.set(id, 1));
    store.setColumn("published", published);
    store.set("edition", edition);
    store.set("edition.origin", listing.rules().site().publicRoot().origin());
  }
}
