package dev.sitewalk.internal.notfound;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.internal.visit.Checks;
import dev.sitewalk.internal.visit.Visit;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tells the answers that say "not found" with a 200. Safe for many threads. */
public final class Soft404s {
  private final Probe probe;
  private final Checks checks;

  /** The URLs that have been loaded again, and have shown another pick each time. */
  private final Set<Integer> picks = ConcurrentHashMap.newKeySet();

  public Soft404s(Probe probe, Checks checks) {
    this.probe = probe;
    this.checks = checks;
  }

  /** Loads a page again if only that can tell, and passes its visit on. */
  public Visit check(Visit visit) throws InterruptedException {
    NotFoundPage pattern = probe.page();
    ParsedPage page = visit.page();
    if (pattern == null || page == null || !pattern.template().reworded()) {
      return visit;
    }
    boolean unchanged =
        visit.before().digest().identity() == page.facts().digest().identity()
            && visit.before().content() != null;
    if (!unchanged && matches(visit, pattern) && pattern.isAnotherPick(page, checks)) {
      picks.add(visit.before().id());
    } else {
      picks.remove(visit.before().id());
    }
    return visit;
  }

  public boolean contains(Visit visit) {
    NotFoundPage pattern = probe.page();
    return pattern != null
        && (pattern.template().reworded()
            ? visit.page() != null && picks.contains(visit.before().id())
            : matches(visit, pattern));
  }

  private boolean matches(Visit visit, NotFoundPage pattern) {
    PageUrl url = visit.before().url();
    ParsedPage page = visit.page();
    boolean alike =
        page != null
            ? pattern.matches(page) && !redirects(page)
            : visit.result() instanceof FetchResult.NotModified
                && visit.before().hasBytesOf(pattern.page().facts());
    return alike && !isStart(url) && !pattern.belongsAt(url);
  }

  private static boolean redirects(ParsedPage page) {
    return page.links().stream().anyMatch(link -> link.kind() == LinkKind.REDIRECT);
  }

  /** The start page, under any spelling, is never a soft 404. */
  private boolean isStart(PageUrl url) {
    PageUrl start = probe.start();
    return start != null
        && Site.spelling(url).equals(Site.spelling(start))
        && (url.query() == null || url.equals(start) || requireNonNull(probe.answer()).isStart());
  }
}
