package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.store.IntColumn;
import java.util.List;

/**
 * What a page has turned out to be.
 *
 * @param original the page that it adds nothing to, or is a copy of; 0 if none is known
 * @param filters how many sorts and filters its address has, up to 2
 * @param mostlyCopied whether another page owns most of its text
 */
record Judgement(Contribution contribution, int original, int filters, boolean mostlyCopied) {
  private static final List<Contribution> CONTRIBUTIONS = List.of(Contribution.values());

  static Judgement of(Contribution contribution) {
    return new Judgement(contribution, 0, 0, false);
  }

  boolean adds() {
    return contribution.adds();
  }

  boolean isCopy() {
    return contribution == Contribution.COPY;
  }

  /** Returns whether the page is another one sorted or filtered. */
  boolean isFiltered() {
    return filters > 0;
  }

  /** Returns whether it has several sorts or filters. */
  boolean isMixed() {
    return filters > 1;
  }

  /** Each page's judgement, in a few bytes. A page that has none yet says nothing of its kind. */
  static final class Column {
    private final IntColumn originals = new IntColumn();
    private final IntColumn rest = new IntColumn();

    Judgement of(int id) {
      int bits = rest.get(id);
      return new Judgement(
          CONTRIBUTIONS.get(bits >> 3), originals.get(id), bits & 3, (bits & 4) != 0);
    }

    void set(int id, Judgement page) {
      originals.set(id, page.original);
      rest.set(
          id,
          CONTRIBUTIONS.indexOf(page.contribution) << 3
              | (page.mostlyCopied ? 4 : 0)
              | page.filters);
    }

    int originalIfCopy(int id) {
      return of(id).isCopy() ? originals.get(id) : id;
    }
  }
}
