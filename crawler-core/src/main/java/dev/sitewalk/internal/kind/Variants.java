package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.page.PageDigest;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.url.UrlShape;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Finds the page that a sort, a filter or a page number varies, and counts the sorts and filters.
 */
final class Variants {
  private final RecentRows rows;
  private final IntUnaryOperator pageAt;

  /** How many sorts and filters a page's address has, up to 2. */
  private final IntColumn filters = new IntColumn();

  /**
   * {@code pageAt} gives the page with a {@link UrlParts#key}, or its original; 0 if there is none.
   */
  Variants(RecentRows rows, IntUnaryOperator pageAt) {
    this.rows = rows;
    this.pageAt = pageAt;
  }

  int filtersOf(int id) {
    return filters.get(id);
  }

  /** Notes which page a page is a variant of; 0 for none. */
  void note(Arrival page, int base) {
    filters.set(
        page.id(), base == 0 ? 0 : Math.min(2, filters.get(base) + filtersAdded(page, base)));
  }

  /**
   * Returns the page that this one is a variant of, or 0: it has this address less some or all of
   * its parameters, and this one repeats its title.
   */
  int baseOf(Arrival page, PageDigest digest) {
    UrlParts url = page.url();
    UrlParts parent = page.parent() == null ? url : UrlParts.of(page.parent().url());
    int narrowed = url.parameters().containsAll(parent.parameters()) ? parent.key() : url.pathKey();
    return url.parameters().isEmpty()
        ? 0
        : IntStream.concat(
                url.parameters().stream().limit(UrlPatterns.MAX_PARTS).mapToInt(url::keyWithout),
                IntStream.of(url.pathKey(), narrowed))
            .map(pageAt)
            .filter(id -> id != 0 && id != page.id())
            .filter(id -> rows.get(id).url().path().equals(url.url().path()))
            .filter(id -> Subject.repeats(digest, Arrival.digestOf(rows.get(id))))
            .boxed()
            .max(Comparator.comparingInt(filters::get))
            .orElse(0);
  }

  private int filtersAdded(Arrival page, int base) {
    List<String> known = UrlParts.of(rows.get(base).url()).parameters();
    return (int)
        page.url().parameters().stream()
            .filter(pair -> !known.contains(pair) && !UrlShape.isPageNumber(pair))
            .count();
  }
}
