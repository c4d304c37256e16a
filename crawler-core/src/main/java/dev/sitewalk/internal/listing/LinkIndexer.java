package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.InlinkIndex;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.Row;
import java.util.BitSet;

/**
 * Turns a run's links round. A page counts once for each target, and a link also counts for where
 * its redirects lead.
 */
final class LinkIndexer {
  private final Verdicts verdicts;
  private final IntColumn counts;
  private final InlinkIndex.Writer index;
  private final BitSet onThisPage = new BitSet();

  private LinkIndexer(Listing listing) {
    this.verdicts = listing.verdicts();
    this.counts = listing.inlinkCounts();
    this.index = listing.store().inlinks().rewrite();
    // A BitSet whose highest bit is cleared searches for the next, so one stays set.
    onThisPage.set(verdicts.ids().max().orElse(0) + 1);
  }

  static void index(Listing listing) {
    Verdicts verdicts = listing.verdicts();
    LinkIndexer indexer = new LinkIndexer(listing);
    listing
        .store()
        .forEachByUrl(
            id -> verdicts.has(id, Mark.FETCHED) && !verdicts.redirects(id), indexer::addPage);
    indexer.index.flush();
  }

  private void addPage(Row page) {
    Links links = page.answer().links();
    for (int i = 0; i < links.size(); i++) {
      boolean followed = page.answer().follows(i);
      if (verdicts.redirects(links.target(i))) {
        verdicts.redirectChain(links.target(i)).forEach(target -> add(page.id(), target, followed));
      } else {
        add(page.id(), links.target(i), followed);
      }
    }
    for (int i = 0; i < links.size(); i++) {
      onThisPage.clear(links.target(i));
      if (verdicts.redirects(links.target(i))) {
        verdicts.redirectChain(links.target(i)).forEach(onThisPage::clear);
      }
    }
  }

  private void add(int source, int target, boolean followed) {
    if (!onThisPage.get(target)) {
      onThisPage.set(target);
      counts.set(target, counts.get(target) + 1);
      index.add(source, target, followed);
    }
  }
}
