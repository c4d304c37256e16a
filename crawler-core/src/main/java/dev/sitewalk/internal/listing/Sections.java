package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.url.PageUrl;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * The first-level folders of a site, numbered from 1 in URL order, and which one each page is in.
 */
public final class Sections {
  private final Listing listing;
  private final IntColumn numbers = new IntColumn();
  private final IntColumn firstPages = new IntColumn();
  private final IntColumn sizes = new IntColumn();
  private String current = "";
  private int waitingIndex;
  private int count;

  /** In URL order a folder's pages stand together, so no table of names is needed. */
  public Sections(Listing listing, IntPredicate pages) {
    this.listing = listing;
    listing.store().forEachUrl(pages, this::add);
  }

  /** Returns 0 for the top level. */
  public int of(int id) {
    return numbers.get(id);
  }

  /** Returns a section's folder, such as {@code /blog/}; that of the top level is {@code /}. */
  public String name(int section) {
    return section == 0
        ? "/"
        : listing.site().section(listing.store().url(firstPages.get(section)));
  }

  /** Returns the sections that have the most pages, in URL order. */
  public List<Integer> largest(int most) {
    return sizes
        .ids()
        .boxed()
        .sorted(Comparator.comparingInt(section -> -sizes.get(section)))
        .limit(most)
        .sorted()
        .toList();
  }

  private void add(PageUrl url, int id) {
    String section = listing.site().section(url);
    if (section.equals("/")) {
      return;
    }
    if (!section.equals(current)) {
      current = section;
      firstPages.set(++count, id);
      // Many sites give every article a folder. One with nothing else in it is no section.
      waitingIndex = url.path().endsWith(section) ? id : 0;
    }
    if (waitingIndex != id) {
      numbers.set(id, count);
      if (waitingIndex != 0) {
        numbers.set(waitingIndex, count);
      }
      sizes.set(count, sizes.get(count) + 1);
    }
  }
}
