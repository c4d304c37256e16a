package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.model.PageDigest;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;

/** The words that most titles of some pages share, such as the site's name or "History of". */
final class TitleTemplate {
  /** It is learned from so many pages. */
  private static final int PAGES = 32;

  private static final int LEAST_PAGES = 3;

  /** A word that none of the first few titles has is not shared by most. */
  private int[] words = {};

  private int[] counts = {};
  private int pages;

  boolean isLearning() {
    return pages < PAGES;
  }

  void learn(PageDigest page) {
    if (!isLearning()) {
      return;
    }
    pages++;
    for (int word :
        Arrays.stream(page.titleWords()).map(TitleTemplate::bare).distinct().toArray()) {
      int at = ArrayUtils.indexOf(words, word);
      if (at >= 0) {
        counts[at]++;
      } else if (pages <= LEAST_PAGES) {
        words = ArrayUtils.add(words, word);
        counts = ArrayUtils.add(counts, 1);
      }
    }
  }

  boolean has(int word) {
    int at = ArrayUtils.indexOf(words, bare(word));
    return at >= 0 && counts[at] >= LEAST_PAGES && 4 * counts[at] >= 3 * pages;
  }

  /** Returns a title's word without its marks. */
  static int bare(int word) {
    return word & ~PageDigest.MARKS;
  }
}
