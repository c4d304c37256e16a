package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.InlinkIndex;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.Outlinks;
import dev.sitewalk.internal.store.Row;
import java.util.BitSet;

/**
 * Turns a run's links round. A page counts once for each target, and a link also counts for where
 * its redirects lead. A canonical is no link.
 */
final class LinkIndexer {
  private final Listing listing;
  private final boolean audit;
  private final Verdicts verdicts;
  private final IntColumn counts;
  private final InlinkIndex.Writer index;
  private final BitSet onThisPage = new BitSet();

  private LinkIndexer(Listing listing) {
    this.listing = listing;
    this.audit = listing.isAudit();
    this.verdicts = listing.verdicts();
    this.counts = listing.inlinkCounts();
    this.index = listing.store().inlinks().rewrite();
    // A BitSet whose highest bit is cleared searches for the next, so one stays set.
    onThisPage.set(verdicts.ids().max().orElse(0) + 1);
  }

  static void index(Listing listing) {
    LinkIndexer indexer = new LinkIndexer(listing);
    listing.store().forEachOutlinks(listing::countsLinksOf, indexer::addPage);
    indexer.index.flush();
  }

  private void addPage(Outlinks page, int id) {
    Links links = page.links();
    boolean anyAtFault = false;
    for (int i = 0; i < links.size(); i++) {
      if (links.kind(i).costsNoClick()) {
        continue;
      }
      boolean followed = page.follows(i);
      anyAtFault |= audit && isAtFault(links.target(i));
      if (verdicts.redirects(links.target(i))) {
        verdicts.markIf(links.target(i), Mark.LINKED_REDIRECT, true);
        verdicts.redirectChain(links.target(i)).forEach(target -> add(id, target, followed));
      } else {
        add(id, links.target(i), followed);
      }
    }
    for (int i = 0; i < links.size(); i++) {
      onThisPage.clear(links.target(i));
      if (verdicts.redirects(links.target(i))) {
        verdicts.redirectChain(links.target(i)).forEach(onThisPage::clear);
      }
    }
    if (anyAtFault) {
      notePlaces(listing.store().row(id));
    }
  }

  private void notePlaces(Row page) {
    for (PageLinks.To link : PageLinks.of(listing.store(), page)) {
      verdicts
          .redirectChain(link.target())
          .filter(this::isAtFault)
          .forEach(target -> verdicts.addPlace(target, link.anchor().place()));
    }
  }

  private boolean isAtFault(int id) {
    return verdicts.redirects(id) || verdicts.isDead(id) || verdicts.has(id, Mark.FAILING);
  }

  private void add(int source, int target, boolean followed) {
    if (!onThisPage.get(target)) {
      onThisPage.set(target);
      counts.set(target, counts.get(target) + 1);
      index.add(source, target, followed);
    }
  }
}
