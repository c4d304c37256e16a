package dev.sitewalk.internal.wall;

import dev.sitewalk.internal.notfound.Probe;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.internal.visit.Checks;
import dev.sitewalk.internal.visit.Visit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells a site that was built anew from one that shows a holding page. Both lose their old pages at
 * once, but the new site's start page leads to new pages that work.
 */
public final class Relaunch {
  private static final int NEW_PAGES = 2;
  private static final int TRIES = 5;

  private Relaunch() {}

  /**
   * Returns whether the site was relaunched: the start page has lost most of its links, a sample of
   * those is gone, and two new links lead to distinct pages. A news site loses its links every day,
   * but its old pages stay.
   */
  public static boolean isAt(Visit start, Probe probe, CrawlStore store, Site site, Checks checks)
      throws InterruptedException {
    ParsedPage page = start.page();
    List<PageUrl> lost = linksIfMostAreLost(start, store, site);
    if (page == null || lost.isEmpty()) {
      return false;
    }
    for (PageUrl url : Stream.of(lost.get(lost.size() / 2), lost.get(0)).distinct().toList()) {
      Visit visit = checks.load(0, url);
      if (visit == null || (visit.page() != null && !probe.gotPageLike(visit.page()))) {
        return false;
      }
    }
    Set<Long> seen = new HashSet<>(Set.of(page.facts().fingerprint().wordingHash()));
    if (probe.print() != null) {
      seen.add(probe.print().wordingHash());
    }
    int found = 0;
    for (PageUrl url :
        start.targets().stream()
            .filter(link -> site.contains(link) && isNew(link, store))
            .limit(TRIES)
            .toList()) {
      Visit visit = checks.load(0, url);
      if (visit != null
          && visit.page() != null
          && seen.add(visit.page().facts().fingerprint().wordingHash())
          && ++found == NEW_PAGES) {
        return true;
      }
    }
    return false;
  }

  /** Returns the links into the site that the start page has lost, or none if it has kept half. */
  public static List<PageUrl> linksIfMostAreLost(Visit start, CrawlStore store, Site site) {
    if (start.page() == null || start.before().content() == null) {
      return List.of();
    }
    Set<PageUrl> now = Set.copyOf(start.targets());
    List<PageUrl> then =
        start
            .before()
            .answer()
            .links()
            .targets()
            .mapToObj(store::url)
            .filter(site::contains)
            .toList();
    List<PageUrl> lost = then.stream().filter(url -> !now.contains(url)).toList();
    return 2 * lost.size() > then.size() ? lost : List.of();
  }

  private static boolean isNew(PageUrl url, CrawlStore store) {
    int id = store.find(url);
    return id == 0 || store.row(id).record() == null;
  }
}
