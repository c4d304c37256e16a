package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.graph.LinkFollower;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.result.Reason;
import java.util.function.IntPredicate;

/** What seeds have shown of a site. */
public record SeedFindings(Verdicts verdicts) {
  /** Returns whether a listed page is known only from a seed. */
  public boolean isOrphan(int id) {
    return verdicts.isListed(id) && verdicts.depth(id) < 0;
  }

  /** Returns whether an entry of the old sitemap answers with an error. */
  public boolean isDeadEntry(int id) {
    return verdicts.has(id, Mark.IN_OLD_SITEMAP) && verdicts.reason(id) == Reason.HTTP_ERROR;
  }

  /**
   * Returns whether an entry of the old sitemap is unfit in some other way, such as by redirecting.
   */
  public boolean isUnfitEntry(int id) {
    return verdicts.has(id, Mark.IN_OLD_SITEMAP)
        && !verdicts.isListed(id)
        && !isDeadEntry(id)
        && verdicts.reason(id) != Reason.LIMIT;
  }

  /**
   * Returns a test for listed pages that the old sitemap lacks. With no old sitemap there are none.
   */
  public IntPredicate missedByOldSitemap() {
    boolean read = verdicts.ids(Mark.IN_OLD_SITEMAP).findAny().isPresent();
    return id -> read && verdicts.isListed(id) && !verdicts.has(id, Mark.IN_OLD_SITEMAP);
  }

  /**
   * Returns whether a URL answers with an error although a page links to it. A dead seed is no
   * broken link.
   */
  public boolean isBrokenLink(int id) {
    int first = id;
    for (int hop = 0;
        hop <= LinkFollower.MAX_REDIRECTS
            && verdicts.reason(verdicts.referrer(first)) == Reason.REDIRECT;
        hop++) {
      first = verdicts.referrer(first);
    }
    return verdicts.reason(id) == Reason.HTTP_ERROR
        && (verdicts.referrer(first) != 0 || verdicts.has(first, Mark.LINKED));
  }

  public boolean isDeadSeed(int id) {
    return verdicts.reason(id) == Reason.HTTP_ERROR
        && !verdicts.has(id, Mark.IN_OLD_SITEMAP)
        && !isBrokenLink(id);
  }
}
