package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.page.Headline;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlShape;
import dev.sitewalk.result.Reason;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The page that a made-up address is redirected to is the site's "not found", under any query. */
public final class NotFoundTarget {
  /** What every made-up address contains. */
  public static final String PROBE_NAME = "sitewalk-probe";

  /**
   * A page that the start page or so many others link to directly, such as a login form or the
   * shop's front, is more than that.
   */
  private static final int LINKS_OF_A_REAL_PAGE = 3;

  /** An HTML site map may link even to these. In a folder, 404 may be a post's number. */
  private static final Pattern ERROR_PAGE =
      Pattern.compile(
          "(?i)((/errors?|/[a-z]{2}(-[a-z]{2})?)?/404"
              + "|.*/((page|error|404)[-_]?)?(not[-_]?found|error)([-_]?(page|404))?)(\\.\\w+)?/?");

  /** A page through which so many listed ones are reached is real, however little it says. */
  private static final int PAGES_BEHIND = 3;

  private NotFoundTarget() {}

  /** Returns whether an address is one like /404.html or /not-found. */
  public static boolean isErrorAddress(PageUrl url) {
    return ERROR_PAGE.matcher(url.path()).matches();
  }

  static void mark(Listing listing, @Nullable PageUrl target) {
    if (target == null) {
      return;
    }
    Verdicts verdicts = listing.verdicts();
    CrawlStore store = listing.store();
    BitSet pages = store.search(target.origin() + target.path());
    pages.stream()
        .filter(
            id ->
                !verdicts.has(id, Mark.FETCHED)
                    || store.row(id).content() == null
                    || !store.url(id).path().equals(target.path())
                    // A query that is no echo may be what chooses the page.
                    || (target.query() != null
                        && !target.query().contains(PROBE_NAME)
                        && !store.url(id).equals(target)))
        .boxed()
        .toList()
        .forEach(pages::clear);
    if (!pages.isEmpty() && (isErrorAddress(target) || !isReal(store, verdicts, pages))) {
      translations(store, verdicts, pages).forEach(pages::set);
      pages.stream().forEach(id -> verdicts.set(id, Reason.SOFT_404));
    }
  }

  /** They are reached through it, and have its name in another folder. */
  private static List<Integer> translations(CrawlStore store, Verdicts verdicts, BitSet pages) {
    String name = lastSegment(store.url(pages.nextSetBit(0)));
    return verdicts
        .listed()
        .filter(id -> pages.get(verdicts.referrer(id)))
        .filter(id -> lastSegment(store.url(id)).equals(name))
        .boxed()
        .toList();
  }

  /** The latest issue links to the one before it, and that one back. */
  private static boolean isLinkedBack(CrawlStore store, Verdicts verdicts, int page) {
    String kind = UrlShape.family(store.url(page));
    return contentLinks(store, page)
        .filter(id -> id != page && verdicts.isListed(id) && !verdicts.isStart(id))
        .filter(id -> UrlShape.family(store.url(id)).equals(kind))
        .anyMatch(id -> contentLinks(store, id).anyMatch(back -> back == page));
  }

  private static IntStream contentLinks(CrawlStore store, int page) {
    return store.row(page).answer().links().targets(LinkKind.FOLLOW);
  }

  private static boolean isReal(CrawlStore store, Verdicts verdicts, BitSet pages) {
    return pages.stream().anyMatch(id -> isLinkedBack(store, verdicts, id))
        || isWidelyLinked(store, verdicts, pages)
        || (isMoreThanAMessage(store, verdicts, pages)
            && isLinkedInContent(store, verdicts, pages));
  }

  private static boolean isWidelyLinked(CrawlStore store, Verdicts verdicts, BitSet pages) {
    IntPredicate linksToIt =
        id ->
            !verdicts.redirects(id)
                && store.row(id).answer().links().targets().anyMatch(pages::get);
    return verdicts.starts().anyMatch(linksToIt)
        || verdicts.ids(Mark.FETCHED).filter(linksToIt).limit(LINKS_OF_A_REAL_PAGE).count()
            == LINKS_OF_A_REAL_PAGE;
  }

  private static boolean isMoreThanAMessage(CrawlStore store, Verdicts verdicts, BitSet pages) {
    PageFacts facts = requireNonNull(store.row(pages.nextSetBit(0)).content()).facts();
    return !Headline.says404(facts)
        && (!facts.digest().isBrief()
            || verdicts.listed().filter(id -> pages.get(verdicts.referrer(id))).count()
                >= PAGES_BEHIND);
  }

  /** A link from a page behind it, such as its translation, says nothing. */
  private static boolean isLinkedInContent(CrawlStore store, Verdicts verdicts, BitSet pages) {
    return verdicts
        .listed()
        .filter(id -> contentLinks(store, id).anyMatch(pages::get))
        .anyMatch(id -> verdicts.wayBack(id).noneMatch(pages::get));
  }

  private static String lastSegment(PageUrl url) {
    return url.path().substring(UrlShape.folder(url).length());
  }
}
