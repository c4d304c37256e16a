package dev.sitewalk.internal.kind;

import static dev.sitewalk.internal.model.PageDigest.MARKS;
import static dev.sitewalk.internal.model.PageDigest.NUMBER;

import dev.sitewalk.internal.model.PageDigest;
import java.util.stream.IntStream;

/**
 * A page's title and first heading, less what the titles of its kind or its site share.
 *
 * @param hash 0 if nothing is left
 * @param named whether it has a word that is no number
 * @param worded whether it has such a word that its address and its base page's title lack
 * @param newWord whether it has a word that no earlier title has
 * @param newNumber whether it has such a number
 */
record Subject(int hash, boolean named, boolean worded, boolean newWord, boolean newNumber) {
  /**
   * Finds a page's subject.
   *
   * @param base the digest of the page that this one is a variant of, if there is one
   * @param words the first page that had each word in its title
   */
  static Subject of(LinkedUrl page, TitleTemplate site, PageDigest base, RecentHashes words) {
    boolean paginated = page.isPaginated();
    int hash = 0;
    boolean named = false;
    boolean worded = false;
    boolean newWord = false;
    boolean newNumber = false;
    for (int word : page.digest().titleWords()) {
      boolean number = (word & NUMBER) != 0;
      if (site.has(word) || page.kind().titles.has(word) || (paginated && number)) {
        continue;
      }
      boolean isNew = words.first(TitleTemplate.bare(word), page.id()) == page.id();
      hash += TitleTemplate.bare(word);
      named |= !number;
      worded |= (word & MARKS) == 0 && !base.hasInTitle(word);
      newWord |= isNew && !number;
      newNumber |= isNew && number;
    }
    return new Subject(hash, named, worded, newWord, newNumber);
  }

  /** Returns whether a title has most of the words of another, numbers aside. */
  static boolean repeats(PageDigest page, PageDigest other) {
    int[] words = IntStream.of(other.titleWords()).filter(word -> (word & NUMBER) == 0).toArray();
    long shared = IntStream.of(words).filter(page::hasInTitle).count();
    return words.length == 0 || 2 * shared > words.length;
  }

  /** Returns whether a title is another with words added. */
  static boolean addsWords(PageDigest page, PageDigest other) {
    return page.titleWords().length > other.titleWords().length
        && IntStream.of(other.titleWords()).allMatch(page::hasInTitle);
  }

  /** Returns whether a title has a number or an id that its page's address has too. */
  static boolean hasOwnId(PageDigest page) {
    return IntStream.of(page.titleWords()).anyMatch(word -> (word & MARKS) == MARKS);
  }
}
