package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.url.PageUrl;
import org.jspecify.annotations.Nullable;

/** Finds the pages that add nothing, but list items that no other page of their kind had. */
final class ListPages {
  private final CrawlStore store;
  private final Kinds kinds;
  private final Judgement.Column judged;
  private final boolean followsNofollow;
  private final RecentHashes listedItems = new RecentHashes();

  ListPages(CrawlStore store, Kinds kinds, Judgement.Column judged, boolean followsNofollow) {
    this.followsNofollow = followsNofollow;
    this.store = store;
    this.kinds = kinds;
    this.judged = judged;
  }

  /** For a page that has just been judged, as a sample of this trial or of none. */
  boolean showsNewItems(LinkedUrl page, @Nullable Trial trial) {
    return (followsNofollow || !page.row().directives().nofollow())
        && mayBeAList(page, trial)
        && listsNewItems(page);
  }

  /**
   * Returns whether a page may be a plain list. Filters and searches such as ?color=red do not
   * count: the plain list shows their items too.
   */
  private boolean mayBeAList(LinkedUrl page, @Nullable Trial trial) {
    int id = page.id();
    if (judged.of(id).adds() || judged.of(id).isCopy() || judged.of(id).isMixed()) {
      return false;
    }
    // A page number under a name that is not known looks like a filter, but is the only parameter.
    if (judged.of(id).isFiltered()) {
      return page.step() && !page.isPaginated();
    }
    return page.isInSeries()
        || (judged.of(id).original() == 0
            && (trial == null || trial.type == Trial.Type.KIND)
            && (page.vouched()
                || !kinds.has(page.parent())
                || kinds.of(page.parent()).number != page.kind().number));
  }

  private boolean listsNewItems(LinkedUrl page) {
    Links links = page.row().answer().links();
    boolean found = false;
    for (int i = 0; i < links.size(); i++) {
      int item = links.target(i);
      if (links.kind(i) == LinkKind.FOLLOW
          && listedItems.first(Long.hashCode(Hashes.mix(page.kind().number, item)), page.id())
              == page.id()) {
        found = found || isItem(item, page);
      }
    }
    return found;
  }

  /** An item adds something, or is yet to be fetched and of a kind that mostly does. */
  private boolean isItem(int id, LinkedUrl list) {
    if (kinds.has(id)) {
      return judged.of(id).adds() && kinds.of(id).number != list.kind().number;
    }
    PageUrl url = store.url(id);
    if (!url.origin().equals(list.row().url().origin())) {
      return false;
    }
    Kind kind = kinds.of(UrlParts.of(url));
    return kind.number != list.kind().number && kind.adding > 2 && kind.mostlyAdds();
  }
}
