package dev.sitewalk.internal.history;

import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.SearchEngine;
import dev.sitewalk.result.Reason;
import dev.sitewalk.sitemap.SitemapOptions;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * What search engines should hear of, whichever of a site's sitemaps showed it, and what each has
 * heard.
 */
public final class EngineLog {
  private static final String KIND = "engine";
  private static final int PATIENCE_IN_RUNS = 1000;

  /** The reasons that are the site's own word that a URL is gone. */
  private static final Set<Reason> GONE =
      EnumSet.of(
          Reason.ROBOTS,
          Reason.NOINDEX,
          Reason.CANONICAL,
          Reason.DUPLICATE,
          Reason.REDIRECT,
          Reason.HTTP_ERROR,
          Reason.SOFT_404,
          Reason.MEDIA_TYPE);

  private final SiteState state;
  private final Bucket bucket;

  /** The run in which each URL was last added, changed or removed. */
  private final IntColumn changedIn;

  private final IntColumn removed;

  public EngineLog(SiteState state) {
    this.state = state;
    this.bucket = state.bucket("site", "changes");
    this.changedIn = bucket.column("run");
    this.removed = bucket.column("removed");
  }

  /** Returns whether a page has changed since the last change that is on record for it. */
  public boolean hasNewContent(int id, History history) {
    return history.changedIn() > changedIn.get(id);
  }

  /**
   * Notes what a publication brings, before the publication itself is recorded.
   *
   * @param newContent the listed pages for which {@link #hasNewContent} holds
   */
  public void record(Listing listing, SitemapOptions target, BitSet newContent) {
    PublicationLog publications = new PublicationLog(state);
    Verdicts verdicts = listing.verdicts();
    BitSet known = publications.listedAnywhere(listing.site());
    if (known.isEmpty()) {
      removed.ids().forEach(id -> removed.set(id, 0));
    }
    int run = listing.store().run();
    verdicts
        .listed()
        .filter(id -> !known.get(id) || newContent.get(id) || isRemoved(id))
        .forEach(id -> note(id, run, false));
    // That nothing links to a page is the site's doing only if no pattern or limit can have hidden
    // the link.
    IntStream unlinked =
        publications
            .baseline(target, listing.rules())
            .filter(
                last ->
                    !verdicts.isCutShort()
                        && last.settings().hasSameReach(listing.rules().settings()))
            .map(last -> last.listed().ids())
            .orElseGet(IntStream::empty)
            .filter(id -> !verdicts.isMet(id) || verdicts.reason(id) == Reason.UNLINKED);
    IntStream.concat(known.stream().filter(id -> GONE.contains(verdicts.reason(id))), unlinked)
        .filter(id -> !isRemoved(id))
        .forEach(id -> note(id, run, true));
    save();
  }

  public boolean isRemoved(int id) {
    return removed.get(id) != 0;
  }

  /**
   * Returns the URLs whose latest change an engine has not been told of. One that the user has
   * since left out is not among them, and Baidu takes no removals.
   */
  public BitSet pending(String engine, Site site) {
    IntColumn told = state.bucket(KIND, engine).column("told");
    BitSet listed = new PublicationLog(state).listedAnywhere(site);
    BitSet pending = new BitSet();
    changedIn
        .ids()
        .filter(
            id ->
                changedIn.get(id) > told.get(id)
                    && (isRemoved(id) ? !engine.equals(SearchEngine.Baidu.NAME) : listed.get(id)))
        .forEach(pending::set);
    return pending;
  }

  /**
   * Puts URLs in the order in which a quota is best spent: the latest changes first, and of those
   * the newest pages.
   */
  public int[] latestFirst(BitSet ids) {
    return ids.stream()
        .mapToLong(id -> -((long) changedIn.get(id) << 32 | id))
        .sorted()
        .mapToInt(key -> (int) -key)
        .toArray();
  }

  /** Notes that an engine is in use, and now knows of these URLs. */
  public void told(String engine, IntStream ids) {
    Bucket heard = state.bucket(KIND, engine);
    IntColumn told = heard.column("told");
    ids.forEach(id -> told.set(id, changedIn.get(id)));
    heard.setColumn("told", told);
    heard.set("name", engine);
  }

  /**
   * Returns the URLs that an engine in use has yet to hear of. One that is never used again cannot
   * hold them for ever.
   */
  BitSet awaited(Site site, int run) {
    BitSet awaited = new BitSet();
    for (String engine : state.buckets(KIND)) {
      pending(engine, site).stream()
          .filter(id -> changedIn.get(id) >= run - PATIENCE_IN_RUNS)
          .forEach(awaited::set);
    }
    return awaited;
  }

  /** Forgets the URLs that are being deleted, whose ids may be given out again. */
  void retain(IntPredicate kept) {
    changedIn.ids().filter(kept.negate()).forEach(id -> note(id, 0, false));
    save();
    for (String engine : state.buckets(KIND)) {
      Bucket heard = state.bucket(KIND, engine);
      heard.setColumn("told", heard.column("told").filter(kept));
    }
  }

  void note(int id, int run, boolean isRemoved) {
    changedIn.set(id, run);
    removed.set(id, isRemoved ? 1 : 0);
  }

  void save() {
    bucket.setColumn("run", changedIn);
    bucket.setColumn("removed", removed);
  }
}
