package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.page.Link;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.visit.Visit;
import dev.sitewalk.options.CrawlOptions;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ends a run before it has stored anything, so that it can begin again with a browser. */
final class BrowserNeeded extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private BrowserNeeded() {
    super(null, null, false, false);
  }

  /** Throws if the start page has scripts and no links, and a browser may be used for that. */
  static void check(CrawlOptions options, Start start, CrawlStore before) {
    PageFacts facts = start.facts().orElse(null);
    if (options.render() != null
        || options.renderIfNeeded() == null
        || facts == null
        || !facts.hasScript()) {
      return;
    }
    Visit visit = start.last();
    Content known = visit.before().content();
    boolean hadLinks =
        known != null
            && !CrawlSettings.isRendered(known.reading())
            && linksOn(storedLinks(visit.before(), before), start);
    boolean hasLinks =
        visit.page() == null ? hadLinks : linksOn(visit.page().links().stream(), start);
    // A page that has just lost its links may be a wall. A folder's pages are found without links.
    if (!hasLinks
        && (!hadLinks || options.force())
        && (options.folder() == null || facts.isUnfilled())) {
      throw new BrowserNeeded();
    }
  }

  private static Stream<Link> storedLinks(Row page, CrawlStore store) {
    Links links = page.answer().links();
    return IntStream.range(0, links.size())
        .mapToObj(at -> new Link(store.url(links.target(at)), links.kind(at)));
  }

  private static boolean linksOn(Stream<Link> links, Start start) {
    return links.anyMatch(
        link ->
            !link.kind().isCanonical()
                && !link.kind().isAlternate()
                && link.target().toString().startsWith(start.root().toString()));
  }
}
