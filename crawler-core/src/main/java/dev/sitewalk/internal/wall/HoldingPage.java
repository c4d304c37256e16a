package dev.sitewalk.internal.wall;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.model.Fingerprint;
import dev.sitewalk.internal.model.Part;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.visit.Checks;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Tells a holding page from pages that have really become alike.
 *
 * @param several how many pages it takes
 */
record HoldingPage(CrawlStore store, CrawlStore before, Checks checks, int several) {

  /**
   * Returns whether these pages show a holding page. The caller has found that their text is now
   * the same, apart from numbers and words of their URLs.
   */
  boolean isShownBy(int[] ids) throws InterruptedException {
    // A product that is sold out may lose its text, but it keeps its picture.
    if (IntStream.of(ids)
            .mapToObj(this::keptImages)
            .filter(kept -> !kept.isEmpty())
            .distinct()
            .count()
        >= several) {
      return false;
    }
    if (!haveLostTheirOwn(ids)) {
      return false;
    }
    if (distinct(ids, id -> wording(requireNonNull(store.row(id).content()).facts())) == 1) {
      return true;
    }
    // They differ in a number. A price stays on a second load, and a request's id does not.
    ParsedPage again = checks.pageAt(store.url(ids[0]));
    return again != null
        && wording(again.facts()) != wording(requireNonNull(store.row(ids[0]).content()).facts());
  }

  /**
   * Pages that were alike already are no evidence. If they differed only in numbers, they must have
   * lost most of what they said and be identical now.
   */
  private boolean haveLostTheirOwn(int[] ids) {
    return distinct(ids, id -> print(before.row(id)).wordingHash()) >= several
        || (distinct(ids, id -> print(before.row(id)).text()) >= several
            && distinct(ids, id -> print(store.row(id)).text()) == 1
            && hasLostMost(ids[0]));
  }

  private static int wording(PageFacts facts) {
    return facts.digest().wording();
  }

  private static long distinct(int[] ids, IntToLongFunction hash) {
    return IntStream.of(ids).mapToLong(hash).distinct().count();
  }

  /**
   * Returns whether a page has lost at least half of its parts. If the old parts were not stored, a
   * changed title counts as that.
   */
  private boolean hasLostMost(int id) {
    Content was = requireNonNull(before.row(id).content());
    Content is = requireNonNull(store.row(id).content());
    Set<Integer> now = is.parts().values();
    List<Part> then =
        was.parts().list().stream()
            .filter(part -> part.kind().isText() || part.kind().isAddress())
            .toList();
    return was.parts().isKnown()
        ? 2 * then.stream().filter(part -> now.contains(part.value())).count() <= then.size()
        : !Objects.equals(was.facts().title(), is.facts().title());
  }

  private Set<Integer> keptImages(int id) {
    Set<Integer> then = requireNonNull(before.row(id).content()).parts().values();
    return requireNonNull(store.row(id).content()).parts().list().stream()
        .filter(part -> part.kind() == Part.Kind.IMAGE && then.contains(part.value()))
        .map(Part::value)
        .collect(Collectors.toSet());
  }

  static Fingerprint print(Row row) {
    return requireNonNull(row.content()).facts().fingerprint();
  }
}
