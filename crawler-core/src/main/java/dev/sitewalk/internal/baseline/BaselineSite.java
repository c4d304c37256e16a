package dev.sitewalk.internal.baseline;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.FileSpellings;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.seed.BaselineSitemap;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Reason;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.util.List;
import java.util.stream.IntStream;

/** A baseline that has been crawled, and what its sitemap says. */
public record BaselineSite(Listing listing, BaselineSitemap sitemap) {
  /**
   * Returns the page that is listed for an address: its own, or the one that it redirects to or
   * names as canonical, or its file under another spelling. Returns 0 if there is none.
   */
  int pageFor(int id) {
    Verdicts verdicts = listing.verdicts();
    int end = verdicts.destination(id);
    int page = verdicts.standsFor(end) != 0 ? verdicts.destination(verdicts.standsFor(end)) : end;
    return verdicts.isListed(end)
        ? end
        : verdicts.isListed(page)
            ? page
            : FileSpellings.listedInPlaceOf(listing, listing.store().url(id));
  }

  /** Returns the sitemap's pages that gave no answer, or an error other than "not found". */
  IntStream failed() {
    Verdicts verdicts = listing.verdicts();
    return sitemap
        .pages()
        .filter(id -> verdicts.reason(id) == Reason.FAILED || verdicts.has(id, Mark.CLOSED));
  }

  /**
   * Refuses a site that shows too few of its pages, since the dates of the others would be lost.
   *
   * @throws CrawlException naming one of those pages
   */
  public void requireOpen() {
    List<Message> login = listing.observations().notes(Finding.Kind.LOGIN_FORM);
    if (!login.isEmpty() || !listing.observations().walls().isEmpty()) {
      throw new CrawlException(
          CrawlException.Kind.WALL,
          login.isEmpty() ? listing.observations().walls().get(0).description() : login.get(0));
    }
    long pages = sitemap.pages().count();
    refuseIfMoreThan(Math.max(1, pages / 10), failed(), "could not be fetched");
    refuseIfMoreThan(
        Math.max(1, pages / 2),
        sitemap.pages().filter(this::isReplaced),
        "show something else in their place");
  }

  /**
   * Returns whether a URL shows something else than its own page, such as a holding page or a login
   * form, either directly or by a temporary redirect.
   */
  private boolean isReplaced(int id) {
    Verdicts verdicts = listing.verdicts();
    Reason reason = verdicts.reason(id);
    return reason == Reason.SOFT_404
        || reason == Reason.LOCKED
        || (reason == Reason.DUPLICATE && !isRespelling(id, verdicts.original(id)))
        || (reason == Reason.REDIRECT
            && listing.store().row(id).answer().isTemporaryRedirect()
            && !isRespelling(id, verdicts.destination(id)));
  }

  boolean isRespelling(int one, int other) {
    return Site.respellings(listing.store().url(one)).anyMatch(listing.store().url(other)::equals);
  }

  private void refuseIfMoreThan(long most, IntStream pages, String what) {
    int[] ids = pages.toArray();
    if (ids.length > most) {
      throw new CrawlException(
          CrawlException.Kind.WALL,
          Words.count(ids.length, "page"),
          " of its sitemap ",
          what,
          ", such as ",
          listing.store().url(ids[0]),
          " (",
          listing.details(ids[0]).verdict().cause(),
          ").");
    }
  }
}
