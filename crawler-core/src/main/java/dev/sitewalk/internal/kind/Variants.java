package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.url.UrlShape;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the page that a page is identical to, or that it only sorts, filters or continues. */
final class Variants {
  private final RecentRows rows;
  private final Judgement.Column judged;

  /**
   * The first page with each address and each body, and the first listable one with each identity.
   */
  private final RecentHashes firsts = new RecentHashes();

  Variants(RecentRows rows, Judgement.Column judged) {
    this.rows = rows;
    this.judged = judged;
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
        && liesBelow(page.url(), rows.parts(page.parent()))
        && rows.get(page.parent()).hasBytesOf(facts)) {
      return judged.originalIfCopy(page.parent());
    }
    long identity = facts.digest().identity();
    int twin =
        identity == 0
            ? page.id()
            : firsts.first(Long.hashCode(identity) + (listable ? 0 : 1), page.id());
    return twin == page.id() || rows.digest(twin).identity() == identity ? twin : page.id();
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
    UrlParts parent = page.parent() == 0 ? url : rows.parts(page.parent());
    int narrowed = url.parameters().containsAll(parent.parameters()) ? parent.key() : url.pathKey();
    return IntStream.concat(
            url.parameters().stream().limit(UrlPatterns.MAX_PARTS).mapToInt(url::keyWithout),
            IntStream.of(url.pathKey(), narrowed))
        .map(key -> judged.originalIfCopy(firsts.get(key)))
        .filter(
            id -> id != 0 && id != page.id() && rows.get(id).url().path().equals(url.url().path()))
        .filter(id -> Subject.repeats(digest, rows.digest(id)))
        .boxed()
        .max(Comparator.comparingInt(id -> judged.of(id).filters()))
        .orElse(0);
  }

  /** Counts the sorts and filters of a page and its base, up to 2. */
  int filtersOf(LinkedUrl page, int base) {
    List<String> known = rows.parts(base).parameters();
    long added =
        page.url().parameters().stream()
            .filter(pair -> !known.contains(pair) && !UrlShape.isPageNumber(pair))
            .count();
    return (int) Math.min(2, judged.of(base).filters() + added);
  }

  private static boolean liesBelow(UrlParts url, UrlParts other) {
    return url.narrows(other) && url.url().path().startsWith(other.url().directory());
  }
}
