package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.url.UrlShape;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds the page that a page is identical to, or that it only sorts, filters or continues. */
final class Variants {
  private final KnownPages pages;
  private final TitleTemplate siteTitles;

  /** The first page with each address and body, and the first listable one with each identity. */
  private final RecentHashes firsts = new RecentHashes();

  Variants(KnownPages pages, TitleTemplate siteTitles) {
    this.pages = pages;
    this.siteTitles = siteTitles;
  }

  /**
   * Returns the first page that is identical to this one, which may be this one. /a/b/ is also a
   * copy of /a/ if their bytes are equal, though relative image URLs give them different
   * identities.
   */
  int twinOf(LinkedUrl page, PageFacts facts, boolean listable) {
    firsts.first(page.url().key(), page.id());
    if (firsts.first((int) facts.fingerprint().bytes(), page.id()) != page.id()
        && page.parent() != 0
        && liesBelow(page.url(), pages.url(page.parent()))
        && pages.row(page.parent()).hasBytesOf(facts)) {
      return pages.originalIfCopy(page.parent());
    }
    long identity = facts.digest().identity();
    int key = Long.hashCode(identity) + (listable ? 0 : 1);
    int twin = identity == 0 ? page.id() : firsts.first(key, page.id());
    return twin == page.id() || pages.row(twin).digest().identity() == identity ? twin : page.id();
  }

  /**
   * Returns the page that this one is a variant of, or 0: it has this address less some or all of
   * its parameters, and this one repeats its title.
   */
  int baseOf(LinkedUrl page, PageDigest digest) {
    UrlParts url = page.url();
    if (url.parameters().isEmpty()) {
      return 0;
    }
    UrlParts parent = page.parent() == 0 ? url : pages.url(page.parent());
    int narrowed = url.parameters().containsAll(parent.parameters()) ? parent.key() : url.pathKey();
    return IntStream.concat(
            url.parameters().stream().limit(UrlPatterns.MAX_PARTS).mapToInt(url::keyWithout),
            IntStream.of(url.pathKey(), narrowed))
        .map(key -> pages.originalIfCopy(firsts.get(key)))
        .filter(id -> id != 0 && id != page.id() && pages.url(id).hasPathOf(url))
        .filter(id -> Subject.repeats(digest, pages.row(id).digest()))
        .boxed()
        .max(Comparator.comparingInt(id -> pages.judged(id).filters()))
        .orElse(0);
  }

  /**
   * Returns whether a URL looks like a page of its own rather than a filter of its base. The two
   * titles must share only the site's name. Then it does if its only parameter is an id, as in
   * /?p=7, or if its title repeats its query, as "Fig tart" does /?recipe=fig-tart. That title may
   * have no other words, such as "Results for". With several parameters it needs a word new to the
   * site.
   */
  boolean isChosenByQuery(LinkedUrl page, Subject subject, PageDigest base) {
    boolean alone = page.url().parameters().size() == 1;
    boolean named = (alone ? subject.named() : subject.newWord()) && base.hasWordsOf(page.digest());
    return (named || (alone && page.url().ids().size() == 1))
        && IntStream.of(base.titleWords())
            .filter(page.digest()::hasInTitle)
            .allMatch(siteTitles::has);
  }

  /** Counts the sorts and filters of a page and its base, up to 2. */
  int filtersOf(LinkedUrl page, int base) {
    List<String> known = pages.url(base).parameters();
    Predicate<String> isFilter = pair -> !known.contains(pair) && !UrlShape.isPageNumber(pair);
    long added = page.url().parameters().stream().filter(isFilter).count();
    return (int) Math.min(2, pages.judged(base).filters() + added);
  }

  private static boolean liesBelow(UrlParts url, UrlParts other) {
    return url.narrows(other) && url.path().startsWith(other.url().directory());
  }
}
