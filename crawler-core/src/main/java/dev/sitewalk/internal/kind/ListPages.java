package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.text.Hashes;
import org.jspecify.annotations.Nullable;

/** Finds the pages that add nothing, but list items that no other page of their kind had. */
final class ListPages {
  private final KnownPages pages;
  private final Kinds kinds;
  private final RecentHashes listedItems = new RecentHashes();

  ListPages(KnownPages pages, Kinds kinds) {
    this.pages = pages;
    this.kinds = kinds;
  }

  /** For a page that has just been judged, as a sample of this trial or of none. */
  boolean showsNewItems(LinkedUrl page, @Nullable Trial trial) {
    Links links = mayBeAList(page, trial) ? page.row().answer().links() : Links.NONE;
    boolean found = false;
    for (int i = 0; i < links.size(); i++) {
      int key = Long.hashCode(Hashes.mix(page.kind().number, links.target(i)));
      if (links.kind(i) == LinkKind.FOLLOW && listedItems.first(key, page.id()) == page.id()) {
        found = found || isItem(links.target(i), page);
      }
    }
    return found;
  }

  /** Filters and searches such as ?color=red are no lists: the plain list shows their items too. */
  private boolean mayBeAList(LinkedUrl page, @Nullable Trial trial) {
    Judgement judged = pages.judged(page.id());
    if (judged.adds() || judged.isCopy() || judged.isMixed()) {
      return false;
    }
    // A page number under a name that is not known looks like a filter, but is the only parameter.
    if (judged.isFiltered()) {
      return page.step() && !page.isPaginated();
    }
    return page.isInSeries()
        || (judged.original() == 0
            && (trial == null || trial.type == Trial.Type.KIND)
            && (page.vouched() || kinds.of(page.parent()) != page.kind()));
  }

  /**
   * An item adds something, or is yet to be fetched and of a kind that mostly does. The link back,
   * which every tool has, does not count.
   */
  private boolean isItem(int id, LinkedUrl list) {
    if (kinds.has(id)) {
      return id != list.parent() && pages.judged(id).adds() && kinds.of(id) != list.kind();
    }
    UrlParts url = pages.url(id);
    if (!url.url().origin().equals(list.row().url().origin())) {
      return false;
    }
    Kind kind = kinds.of(url);
    return kind != list.kind() && kind.hasItems();
  }
}
