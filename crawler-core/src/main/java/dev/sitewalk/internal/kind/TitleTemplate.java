package dev.sitewalk.internal.kind;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import dev.sitewalk.internal.model.PageDigest;

/** The words that most titles of some pages share, such as the site's name or "History of". */
final class TitleTemplate {
  /** It is learned from so many pages. */
  private static final int PAGES = 32;

  private static final int LEAST_PAGES = 3;

  /** A word that none of the first few titles has is not shared by most. */
  private final IntIntHashMap counts = new IntIntHashMap();

  private int pages;

  boolean isLearning() {
    return pages < PAGES;
  }

  void learn(PageDigest page) {
    if (isLearning() && page.isKnown()) {
      pages++;
      IntHashSet counted = new IntHashSet();
      for (int word : page.titleWords()) {
        if ((pages <= LEAST_PAGES || counts.containsKey(bare(word))) && counted.add(bare(word))) {
          counts.addTo(bare(word), 1);
        }
      }
    }
  }

  boolean has(int word) {
    int count = counts.get(bare(word));
    return count >= LEAST_PAGES && 4 * count >= 3 * pages;
  }

  /** Returns a title's word without its marks. */
  static int bare(int word) {
    return word & ~PageDigest.MARKS;
  }
}
