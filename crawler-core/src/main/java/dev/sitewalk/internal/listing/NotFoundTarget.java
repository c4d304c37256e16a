package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.Reason;
import java.util.BitSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The page that a made-up address is redirected to is the site's "not found", under any query. */
public final class NotFoundTarget {
  /** What every made-up address contains. */
  public static final String PROBE_NAME = "sitewalk-probe";

  /**
   * Paths like /404.html and /not-found, which are error pages even if pages link to them.
   * /posts/404 is none: 404 may be an id.
   */
  private static final Pattern ERROR_PAGE =
      Pattern.compile(
          "(?i)((/errors?|/[a-z]{2}(-[a-z]{2})?)?/404"
              + "|.*/((page|error|404)[-_]?)?(not[-_]?found|error)([-_]?(page|404))?)(\\.\\w+)?/?");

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
    // A query that is no echo may be what chooses the page.
    boolean anyQuery = target.query() == null || target.query().contains(PROBE_NAME);
    BitSet pages = new BitSet();
    store.search(target.origin() + target.path()).stream()
        .filter(id -> verdicts.has(id, Mark.FETCHED) && store.row(id).content() != null)
        .filter(
            id ->
                anyQuery
                    ? store.url(id).path().equals(target.path())
                    : store.url(id).equals(target))
        .forEach(pages::set);
    if (!pages.isEmpty()
        && (isErrorAddress(target)
            || requireNonNull(store.row(pages.nextSetBit(0)).content()).facts().says404()
            || !isLinked(store, verdicts, pages))) {
      pages.stream().forEach(id -> verdicts.set(id, Reason.SOFT_404));
    }
  }

  /**
   * A page that others link to, such as a login form or the shop's front, is more than a message. A
   * link from a page behind it says nothing.
   */
  private static boolean isLinked(CrawlStore store, Verdicts verdicts, BitSet pages) {
    return verdicts
        .ids(Mark.FETCHED)
        .filter(id -> !verdicts.redirects(id))
        .filter(id -> store.row(id).answer().links().targets().anyMatch(pages::get))
        .anyMatch(id -> verdicts.wayBack(id).noneMatch(pages::get));
  }
}
