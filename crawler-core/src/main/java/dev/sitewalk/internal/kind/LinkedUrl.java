package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.UrlShape;

/**
 * A URL, and how the crawl came to it.
 *
 * @param parent the page that first linked to it; 0 for the start page or a seed
 * @param vouched whether a page with content of its own links to it
 * @param step whether it differs from its parent's address in numbers alone
 * @param continues whether it is of its parent's kind, or narrows its parent's address
 */
record LinkedUrl(
    Row row,
    UrlParts url,
    Kind kind,
    int parent,
    boolean vouched,
    boolean step,
    boolean continues) {
  int id() {
    return row.id();
  }

  PageDigest digest() {
    return row.digest();
  }

  /** Returns whether only a similar empty page links to it, as an empty month does to the next. */
  boolean onlyFollowsSimilarPage() {
    return continues && !vouched;
  }

  boolean isPaginated() {
    return UrlShape.isPaginated(row.url());
  }

  /** Returns whether it is a list's further page, or the next of a series. */
  boolean isInSeries() {
    return step || isPaginated();
  }
}
