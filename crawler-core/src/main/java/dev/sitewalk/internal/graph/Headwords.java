package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.page.Echo;
import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.UrlShape;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Tells a thesaurus from related searches, though both only lead to more of their kind. Searches
 * show results and combine the words that they have, and a generator's made-up words never come up
 * twice. An entry has a word of its own, and several entries agree on it.
 */
final class Headwords {
  private final CrawlStore store;
  private final RecentHashes words = new RecentHashes();
  private final BitSet crossReferenced = new BitSet();

  Headwords(CrawlStore store) {
    this.store = store;
  }

  /** Hears that a second page links to a URL in its content. */
  void referredAgain(int target) {
    crossReferenced.set(target);
  }

  /** Takes each such page once. */
  boolean isEntry(Row page) {
    boolean newWord = false;
    for (String word : Echo.words(Escapes.decode(page.url().pathAndQuery()))) {
      newWord |=
          word.chars().allMatch(Character::isLetter)
              && words.putIfAbsent(Hashes.of(word), page.id()) == 0;
    }
    return newWord && crossReferenced.get(page.id()) && !showsResults(page);
  }

  /** A link or two may lead home, or to an index. */
  private boolean showsResults(Row page) {
    String kind = UrlShape.kind(page.url());
    Links links = page.answer().links();
    return IntStream.range(0, links.size())
            .filter(i -> links.kind(i) == LinkKind.FOLLOW)
            .filter(i -> !UrlShape.kind(store.url(links.target(i))).equals(kind))
            .count()
        > 2;
  }
}
