package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.result.PageKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A site's kinds of page, and which kind each fetched URL is of. */
final class Kinds {
  /** Past so many, a URL with a new pattern joins those that lie as deep as it does. */
  private static final int MAX_KINDS = 10_000;

  private static final int BUSIEST = 20;

  final UrlPatterns patterns = new UrlPatterns();

  /** What the titles of all kinds share. */
  final TitleTemplate siteTitles = new TitleTemplate();

  private final Map<String, Kind> byPattern = new HashMap<>();
  private final List<Kind> byNumber = new ArrayList<>();
  private final IntColumn numbers = new IntColumn();

  /** Returns a URL's kind, by the patterns as they stand. */
  Kind of(UrlParts url) {
    String pattern = patterns.of(url);
    boolean room = byNumber.size() < MAX_KINDS || byPattern.containsKey(pattern);
    return byPattern.computeIfAbsent(room ? pattern : UrlPatterns.roughlyOf(url), this::add);
  }

  private Kind add(String pattern) {
    byNumber.add(new Kind(byNumber.size() + 1, pattern));
    return byNumber.get(byNumber.size() - 1);
  }

  Kind assign(int id, UrlParts url) {
    Kind kind = of(url);
    numbers.set(id, kind.number);
    kind.example = kind.example == 0 ? id : kind.example;
    return kind;
  }

  /** Returns the kind that a URL was last {@link #assign}ed. */
  Kind of(int id) {
    return byNumber.get(numbers.get(id) - 1);
  }

  /** Only what was fetched is counted, and a page that adds something is taken for listed. */
  List<PageKind> busiest(CrawlStore store) {
    return byNumber.stream()
        .filter(kind -> kind.fetched > 0)
        .sorted(Comparator.comparingInt(kind -> -kind.fetched))
        .limit(BUSIEST)
        .map(kind -> kind.soFar(store.url(kind.example).toString()))
        .toList();
  }

  boolean has(int id) {
    return numbers.get(id) != 0;
  }

  /** Forgets the kinds, so that the URLs can be assigned anew. The patterns stay. */
  void clear() {
    byPattern.clear();
    byNumber.clear();
    numbers.ids().forEach(id -> numbers.set(id, 0));
  }
}
