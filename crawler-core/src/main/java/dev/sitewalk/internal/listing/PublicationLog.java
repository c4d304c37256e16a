package dev.sitewalk.internal.listing;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.url.Site;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What was published, and when each URL last changed in it. Editions are numbered from 1. */
public final class PublicationLog {
  private static final int PATIENCE_IN_EDITIONS = 1000;

  private final CrawlStore store;

  public PublicationLog(CrawlStore store) {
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
    return werePublishedFor(site) ? lastListed() : new IntColumn();
  }

  public boolean werePublishedFor(Site site) {
    return store.get("edition.root").equals(site.publicRoot().toString());
  }

  /** Returns the URLs whose latest change a search engine has not been told of. */
  public BitSet pending(String engine) {
    IntColumn news = store.column("news");
    IntColumn told = store.column("told." + engine);
    BitSet pending = new BitSet();
    news.ids().filter(id -> news.get(id) > told.get(id)).forEach(pending::set);
    return pending;
  }

  /** Notes that an engine is in use, and now knows of these URLs. */
  public void told(String engine, IntStream ids) {
    IntColumn told = store.column("told." + engine);
    int latest = next() - 1;
    ids.forEach(id -> told.set(id, latest));
    store.setColumn("told." + engine, told);
    store.set(
        "engines",
        Stream.concat(store.get("engines").lines(), Stream.of(engine))
            .distinct()
            .collect(joining("\n")));
  }

  /**
   * Returns the URLs that an engine in use has yet to hear of. One that is never used again cannot
   * hold them for ever.
   */
  BitSet awaited() {
    IntColumn news = store.column("news");
    int oldest = next() - PATIENCE_IN_EDITIONS;
    BitSet awaited = new BitSet();
    store
        .get("engines")
        .lines()
        .forEach(
            engine ->
                pending(engine).stream()
                    .filter(id -> news.get(id) >= oldest)
                    .forEach(awaited::set));
    return awaited;
  }

  /** Forgets the changes of URLs that are being deleted, whose ids may be given out again. */
  void retain(IntPredicate kept) {
    for (String name :
        Stream.concat(
                Stream.of("news"), store.get("engines").lines().map(engine -> "told." + engine))
            .toList()) {
      IntColumn old = store.column(name);
      IntColumn column = new IntColumn();
      old.ids().filter(kept).forEach(id -> column.set(id, old.get(id)));
      store.setColumn(name, column);
    }
  }

  void record(Listing listing) {
    int edition = next();
    IntColumn published = new IntColumn();
    listing
        .verdicts()
        .ids()
        .filter(listing.verdicts()::isListed)
        .forEach(id -> published.set(id, 1));
    IntColumn news =
        werePublishedFor(listing.rules().site()) ? store.column("news") : new IntColumn();
    listing
        .verdicts()
        .ids()
        .filter(id -> listing.change(id) != null)
        .forEach(id -> news.set(id, edition));
    store.setColumn("news", news);
    store.setColumn("published", published);
    store.set("edition", edition);
    store.set("edition.root", listing.rules().site().publicRoot());
  }
}
