package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.model.PageDigest;
import java.util.Arrays;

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
      int at = placeOf(word);
      if (at >= 0) {
        counts[at]++;
      } else if (pages <= LEAST_PAGES) {
        words = Arrays.copyOf(words, words.length + 1);
        counts = Arrays.copyOf(counts, words.length);
        words[words.length - 1] = word;
        counts[words.length - 1] = 1;
      }
    }
  }

  boolean has(int word) {
    int at = placeOf(bare(word));
    return at >= 0 && counts[at] >= LEAST_PAGES && 4 * counts[at] >= 3 * pages;
  }

  /** Returns a title's word without its marks. */
  static int bare(int word) {
    return word & ~PageDigest.MARKS;
  }

  private int placeOf(int word) {
    for (int at = 0; at < words.length; at++) {
      if (words[at] == word) {
        return at;
      }
    }
    return -1;
  }
}
