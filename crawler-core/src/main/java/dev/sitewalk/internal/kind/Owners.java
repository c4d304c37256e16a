package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Row;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * Which page is the original of each subject, phrase, figure and image that several pages have. The
 * first page to show one owns it until a likelier original comes.
 */
final class Owners {
  /** What so many pages have is the template's, though one of them owns it. */
  private static final int COMMON = 6;

  private static final List<Rank> RANKS = List.of(Rank.values());
  private static final int HOLDER_BITS = 3;
  private static final int HOLDER_MASK = (1 << HOLDER_BITS) - 1;

  /** The pages that have lost something to a likelier original. */
  final BitSet lostToOriginal = new BitSet();

  private final Kinds kinds;
  private final KnownPages pages;
  private final RecentHashes features = new RecentHashes();
  private final RecentHashes subjects = new RecentHashes();
  private final IntColumn ranks = new IntColumn();
  private final IntColumn sizes = new IntColumn();

  /** How likely a page is to be an original, the likeliest first. */
  enum Rank {
    PAGE,
    FURTHER_PAGE,
    /** It has the subject of a page of another kind. */
    NAMESAKE,
    /**
     * Its URL is another page's plus one id, as /shop?id=7 is. That may be an item's page or a
     * filtered list.
     */
    NUMBERED,
    /** It is another page sorted or filtered. */
    VARIANT,
    UNLISTABLE
  }

  Owners(Kinds kinds, KnownPages pages) {
    this.pages = pages;
    this.kinds = kinds;
  }

  void describe(int id, PageDigest digest, Rank rank) {
    features.prefetch(digest.features());
    rank(id, rank);
    sizes.set(id, Math.min(255, digest.features().length));
  }

  void rank(int id, Rank rank) {
    ranks.set(id, RANKS.indexOf(rank));
  }

  private Rank rankOf(int id) {
    return RANKS.get(ranks.get(id));
  }

  /** Returns the owner of a subject that a page has. */
  int claimSubject(int subject, LinkedUrl page) {
    int id = page.id();
    int owner = subjects.first(subject, id);
    if (owner == id) {
      return id;
    }
    int order = compare(id, owner);
    // Neither of two files is a view of the other, so their rows need not be read.
    if (order == 0
        && kinds.of(id) != kinds.of(owner)
        && !(page.url().isFile() && pages.url(owner).isFile())) {
      Row other = pages.row(owner);
      order = Boolean.compare(isLikelier(other, page.row()), isLikelier(page.row(), other));
    }
    if (order > 0 || (order == 0 && pages.cameBefore(owner, id))) {
      return owner;
    }
    subjects.put(subject, id);
    rank(owner, Collections.max(List.of(rankOf(owner), Rank.NAMESAKE)));
    lostToOriginal.set(owner);
    return id;
  }

  /**
   * Returns the owner of a feature that a page has. An item's own page takes its text from a list
   * that shows many.
   *
   * @param original the page that it seems to be a view of, or 0
   * @param first whether the page claims it for the first time
   */
  int claimFeature(int feature, int id, int original, boolean first) {
    int entry = features.get(feature);
    int owner = entry == 0 ? id : entry >>> HOLDER_BITS;
    int holders = Math.min(HOLDER_MASK, (entry & HOLDER_MASK) + (first ? 1 : 0));
    if (owner != id
        && ((compare(id, owner) < 0 && !isNumberedItemOf(owner, id))
            || (holders < COMMON && isItemOf(id, owner, original)))) {
      lostToOriginal.set(owner);
      owner = id;
    }
    features.put(feature, owner << HOLDER_BITS | holders);
    return owner;
  }

  /**
   * Returns whether so many pages have a feature that it is the template's. A NUMBERED page keeps
   * what it owns: a product's text is its own though six lists repeat it.
   */
  boolean isTemplate(int feature, int id) {
    int entry = features.get(feature);
    return (entry & HOLDER_MASK) >= COMMON
        && (entry >>> HOLDER_BITS != id || rankOf(id) != Rank.NUMBERED);
  }

  private boolean isItemOf(int id, int list, int original) {
    return isNumberedItemOf(id, list)
        || (list != original
            && 2 * sizes.get(id) <= sizes.get(list)
            && (rankOf(id) == Rank.PAGE || rankOf(id) == Rank.NAMESAKE)
            && !kinds.of(id).isOffshootOf(kinds.of(list)));
  }

  /** A filter shows some of a list's items, so only a much smaller page is taken for one item's. */
  private boolean isNumberedItemOf(int id, int list) {
    return rankOf(id) == Rank.NUMBERED && 4 * sizes.get(id) <= sizes.get(list);
  }

  /** Returns a negative number if the first page is the likelier original, or 0 if neither is. */
  private int compare(int one, int other) {
    Kind first = kinds.of(one);
    Kind second = kinds.of(other);
    // A view of a page that may not be listed, such as of an old revision, is no original either.
    if (first.isOffshootOf(second) && !isView(other)) {
      return 1;
    }
    if (second.isOffshootOf(first) && !isView(one)) {
      return -1;
    }
    return ranks.get(one) - ranks.get(other);
  }

  private boolean isView(int id) {
    return rankOf(id).compareTo(Rank.NAMESAKE) >= 0 && rankOf(id) != Rank.UNLISTABLE;
  }

  /**
   * Returns whether the first page is the likelier original: /tea beats /tea/history, the title
   * "Tea" beats "History of Tea", and /release/42 beats /release/latest.
   */
  private boolean isLikelier(Row page, Row other) {
    UrlParts own = pages.url(page);
    UrlParts others = pages.url(other);
    if (own.narrows(others) || others.narrows(own)) {
      return others.narrows(own);
    }
    PageDigest title = page.digest();
    PageDigest otherTitle = other.digest();
    return Subject.addsWords(otherTitle, title)
        || (!Subject.addsWords(title, otherTitle)
            && Subject.hasOwnId(title)
            && !Subject.hasOwnId(otherTitle));
  }
}
