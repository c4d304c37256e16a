package dev.sitewalk.internal.check;

import dev.sitewalk.internal.fetch.GuestFetcher;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.PageLinks;
import dev.sitewalk.internal.page.Outline;
import dev.sitewalk.internal.store.CheckQueue;
import dev.sitewalk.internal.store.CheckedLinks;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.KnownViews;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.Check;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Verdict;

/** Checks what a crawl does not fetch, and stores what fails with each page that holds it. */
public final class LinkChecker {
  private final Listing listing;
  private final CrawlOptions options;
  private final CheckedLinks found;

  /** Hears of a link to another site, or an image. */
  private interface Reference {
    void accept(PageUrl url, boolean image, CheckedLinks.Holder holder);
  }

  public LinkChecker(Listing listing, CrawlOptions options) {
    this.listing = listing;
    this.options = options;
    this.found = listing.store().checkedLinks();
  }

  public void run(CrawlListener listener) throws InterruptedException {
    found.delete();
    if (options.checks().contains(Check.ANCHORS)) {
      checkAnchors();
    }
    if (options.checks().contains(Check.EXTERNAL) || options.checks().contains(Check.IMAGES)) {
      checkAddresses(listener);
    }
  }

  private void checkAnchors() {
    Anchors anchors = new Anchors(listing);
    listing.forEachPage(
        page -> {
          for (PageLinks.To link : PageLinks.of(listing.store(), page)) {
            String url = anchors.missing(link);
            if (url != null) {
              found.add(
                  Finding.Kind.BROKEN_ANCHOR,
                  url,
                  "the page has no such id",
                  holder(page, link.anchor()));
            }
          }
        });
  }

  private void checkAddresses(CrawlListener listener) throws InterruptedException {
    CheckQueue queue = listing.store().newCheckQueue();
    forEachReference((url, image, holder) -> queue.add(url, image));
    PageUrl root = listing.site().root();
    boolean online;
    try (GuestFetcher fetcher = new GuestFetcher(options, root, listing.rules().robots())) {
      online =
          new HostRounds(queue, fetcher, listener)
              .run(root.authority(), options.http().concurrency());
    }
    forEachReference(
        (url, image, holder) -> {
          CheckQueue.Flaw flaw = queue.flaw(url, image);
          if (flaw != null) {
            boolean broken =
                flaw.certainty() == CheckQueue.Certainty.BROKEN
                    || (online && flaw.certainty() == CheckQueue.Certainty.NO_SUCH_HOST);
            Finding.Kind kind =
                !broken
                    ? Finding.Kind.UNCHECKED_LINK
                    : image ? Finding.Kind.BROKEN_IMAGE : Finding.Kind.BROKEN_LINK;
            found.add(
                kind,
                listing.site().publicAddress(url),
                broken ? flaw.detail() : "could not check: " + flaw.detail(),
                holder);
          }
        });
  }

  private void forEachReference(Reference action) {
    Verdicts verdicts = listing.verdicts();
    listing.forEachPage(
        page -> {
          if (options.checks().contains(Check.EXTERNAL)) {
            for (PageLinks.To link : PageLinks.of(listing.store(), page)) {
              int end = verdicts.destination(link.target());
              PageUrl url =
                  verdicts.reason(end) == Reason.OUT_OF_SCOPE ? listing.store().url(end) : null;
              if (url != null && mayAsk(url) && KnownViews.parameterOf(url) == null) {
                action.accept(url, false, holder(page, link.anchor()));
              }
            }
          }
          if (options.checks().contains(Check.IMAGES)) {
            for (Outline.Picture picture : listing.store().outline(page).pictures()) {
              PageUrl url = listing.site().ownAddress(PageUrl.ofNormalised(picture.url()));
              if (mayAsk(url)) {
                action.accept(
                    url,
                    true,
                    new CheckedLinks.Holder(
                        page.id(), picture.source(), picture.alt(), picture.place()));
              }
            }
          }
        });
  }

  /** What the user has excluded on the site's own server is not asked for here either. */
  private boolean mayAsk(PageUrl url) {
    return !url.origin().equals(listing.site().root().origin())
        || !(listing.rules().scope().exclusion(url) instanceof Verdict.Excluded);
  }

  private static CheckedLinks.Holder holder(Row page, Outline.Anchor anchor) {
    return new CheckedLinks.Holder(page.id(), anchor.href(), anchor.text(), anchor.place());
  }
}
