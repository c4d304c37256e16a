package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.UrlShape;
import org.jspecify.annotations.Nullable;

/**
 * A URL, and how the crawl came to it.
 *
 * @param parent the page that first linked to it; null for the start page or a seed
 * @param vouched whether a page with content of its own links to it
 * @param step whether it differs from its parent's address in numbers alone
 * @param continues whether it is of its parent's kind, or narrows its parent's address
 */
record Arrival(
    Row row,
    UrlParts url,
    Kind kind,
    @Nullable Row parent,
    boolean vouched,
    boolean step,
    boolean continues) {
  int id() {
    return row.id();
  }

  int parentId() {
    return parent == null ? 0 : parent.id();
  }

  /** Returns whether nothing speaks for it but a link from a page like it. */
  boolean onlyFollowsItsLike() {
    return continues && !vouched;
  }

  /** Returns whether it is a list's further page, or the next of a series. */
  boolean isInSeries() {
    return step || UrlShape.isPaginated(row.url());
  }

  static PageDigest digestOf(@Nullable Row row) {
    Content content = row == null ? null : row.content();
    return content == null ? PageDigest.NONE : content.facts().digest();
  }
}
