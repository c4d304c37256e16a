package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.page.Echo;
import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.UrlShape;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells a thesaurus from related searches, though both only lead to more of their kind. Searches
 * show results and combine the words that they have, and a generator's made-up words never come up
 * twice. An entry has a word of its own, and several entries agree on it.
 */
final class Headwords {
  private static final int MAX_KINDS = 1000;

  private final CrawlStore store;
  private final Map<String, Kind> kinds = new HashMap<>();
  private final RecentHashes words = new RecentHashes();
  private final BitSet crossReferenced = new BitSet();

  private static final class Kind {
    int pages;
    int withResults;
    Set<Integer> lastLinks = Set.of();
  }

  Headwords(CrawlStore store) {
    this.store = store;
  }

  /** Hears that a second page links to a URL in its content. */
  void referredAgain(int target) {
    crossReferenced.set(target);
  }

  /** Takes each such page once. A search has its words in the query, as a rule. */
  boolean isEntry(Row page) {
    boolean newWord = false;
    for (String word : Echo.words(Escapes.decode(page.url().path()))) {
      newWord |=
          word.chars().allMatch(Character::isLetter)
              && words.putIfAbsent(Hashes.of(word), page.id()) == 0;
    }
    return page.url().query() == null
        && !showsResults(page)
        && newWord
        && crossReferenced.get(page.id());
  }

  /**
   * Returns whether pages of its kind often link to others that the one before does not. A bar of
   * letters is the same on each.
   */
  private boolean showsResults(Row page) {
    String name = UrlShape.kind(page.url());
    Set<Integer> others =
        page.answer()
            .links()
            .targets(LinkKind.FOLLOW)
            .boxed()
            .filter(target -> !UrlShape.kind(store.url(target)).equals(name))
            .collect(Collectors.toSet());
    Kind kind =
        kinds.size() < MAX_KINDS ? kinds.computeIfAbsent(name, key -> new Kind()) : kinds.get(name);
    if (kind == null) {
      return true;
    }
    kind.pages++;
    kind.withResults += kind.lastLinks.containsAll(others) ? 0 : 1;
    kind.lastLinks = others;
    return 4 * kind.withResults > kind.pages;
  }
}
