package dev.sitewalk.internal.publish;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.IdDeque;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.Site;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * A site's pages as a tree: each under the page that is most like its table of contents, in that
 * page's order.
 */
final class PageTree {
  private static final int MOST_LINKS = (1 << 20) - 1;

  /** Finding one page's inlinks takes longer the larger the site is. */
  private static final int MOST_PAGES_FOR_INLINKS = 20_000;

  private final Listing listing;
  private final boolean asksInlinks;
  private final Verdicts verdicts;
  private final IntColumn parents = new IntColumn();
  private final IntColumn scores = new IntColumn();

  PageTree(Listing listing) {
    this.listing = listing;
    this.verdicts = listing.verdicts();
    this.asksInlinks = verdicts.ids(Mark.FETCHED).count() <= MOST_PAGES_FOR_INLINKS;
    listing.forEachPage(this::offerAsParent);
  }

  /** Returns 0 for the start page, and for a page that no link leads to. */
  int parentOf(int id) {
    return parents.get(id);
  }

  /**
   * Reports each listed page once, before the pages under it. Those that hang on no link come last,
   * in URL order.
   */
  void forEachListed(IntConsumer action) {
    BitSet hubs = new BitSet();
    parents.ids().map(parents::get).forEach(hubs::set);
    BitSet seen = new BitSet();
    IdDeque stack = listing.store().newDeque();
    IntConsumer fromTop =
        top -> {
          for (stack.addLast(top); !stack.isEmpty(); ) {
            int id = stack.pollLast();
            if (seen.get(id)) {
              continue;
            }
            seen.set(id);
            parents.set(id, id == top ? 0 : parents.get(id));
            if (verdicts.isListed(id)) {
              action.accept(id);
            }
            int[] children = !hubs.get(id) ? new int[0] : childrenOf(id);
            IntStream.range(0, children.length)
                .forEach(back -> stack.addLast(children[children.length - 1 - back]));
          }
        };
    verdicts.starts().map(this::pageAt).forEach(fromTop);
    listing
        .store()
        .forEachIdByUrl(
            id -> {
              if (verdicts.isListed(id)) {
                fromTop.accept(id);
              }
            });
  }

  /** The order of a page's own text counts before that of its menus, where "next" comes first. */
  private int[] childrenOf(int id) {
    Links links = listing.store().row(id).answer().links();
    return IntStream.concat(links.targets(LinkKind.FOLLOW), links.targets())
        .map(this::pageAt)
        .filter(child -> parents.get(child) == id)
        .distinct()
        .toArray();
  }

  /**
   * The best parent is the index of a page's folder; then one nearer the start that shares more of
   * its path, links to it in its text, is linked back to, mostly links to deeper pages, and has the
   * fewest links.
   */
  private void offerAsParent(Row page) {
    Links links = page.answer().links();
    int depth = verdicts.depth(page.id());
    if (depth < 0 || pageAt(page.id()) != page.id()) {
      return;
    }
    long inText = links.targets(LinkKind.FOLLOW).count();
    boolean contents =
        2
                * links
                    .targets(LinkKind.FOLLOW)
                    .filter(id -> verdicts.depth(id) > depth && verdicts.isListed(id))
                    .count()
            > inText;
    Set<Integer> linkBack = asksInlinks ? linkingBackTo(page) : Set.of();
    String folder = Site.spelling(page.url()) + "/";

    for (int link = 0; link < links.size(); link++) {
      int child = pageAt(links.target(link));
      if (child == page.id()
          || verdicts.isStart(child)
          || !verdicts.has(child, Mark.FETCHED)
          || links.kind(link).isAlternate()) {
        continue;
      }
      String path = Site.spelling(listing.store().url(child));
      boolean index =
          folder.length() > 1 + listing.site().root().path().length() && path.startsWith(folder);
      if (index || verdicts.depth(child) > depth) {
        int sharedFolders =
            Math.min(15, StringUtils.countMatches(StringUtils.getCommonPrefix(folder, path), '/'));
        // Each test has higher bits than the next, so the next only breaks its ties.
        int score =
            1 << 28
                | (index ? 1 << 27 : 0)
                | sharedFolders << 23
                | (links.kind(link) == LinkKind.FOLLOW ? 1 << 22 : 0)
                | (linkBack.contains(child) ? 1 << 21 : 0)
                | (contents ? 1 << 20 : 0)
                | (MOST_LINKS - links.size());
        if (score > scores.get(child)) {
          scores.set(child, score);
          parents.set(child, page.id());
        }
      }
    }
  }

  private Set<Integer> linkingBackTo(Row page) {
    Set<Integer> sources = new HashSet<>();
    listing.store().inlinks().forEach(page.id(), (source, followed) -> sources.add(source));
    return sources;
  }

  private int pageAt(int id) {
    int end = verdicts.destination(id);
    return verdicts.standsFor(end) != 0 ? verdicts.standsFor(end) : end;
  }
}
