package dev.sitewalk.internal.baseline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.text.Hashes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the listed page that has a lost page's content, by the phrases and the heading that they
 * share.
 */
final class Successors {
  /**
   * Successors are sought for at most this many lost pages, so that their clues fit a small heap.
   */
  private static final int MAX_LOST_PAGES = 20_000;

  private static final int PHRASES_OF_A_PAGE = 16;

  /**
   * A phrase or heading on more listed pages than this is part of the template. The limit is above
   * one because lists may quote a page.
   */
  private static final int MAX_HOLDERS = 4;

  private final Listing listing;
  private final Map<Integer, Clue> clues = new HashMap<>();
  private final IntColumn sizes = new IntColumn();

  /** Something that a lost page had, and the listed pages that have it. */
  private static final class Clue {
    int lostPages;
    final List<Integer> holders = new ArrayList<>(0);

    boolean tellsPagesApart() {
      return lostPages == 1 && holders.size() <= MAX_HOLDERS;
    }
  }

  private Successors(Listing listing) {
    this.listing = listing;
  }

  static void find(Listing listing) {
    int[] lost = listing.verdicts().ids(Mark.LOST).limit(MAX_LOST_PAGES).toArray();
    if (lost.length == 0) {
      return;
    }
    Successors successors = new Successors(listing);
    for (int id : lost) {
      successors
          .cluesOf(id)
          .forEach(
              hash -> successors.clues.computeIfAbsent(hash, unused -> new Clue()).lostPages++);
    }
    listing.store().forEachByUrl(listing.verdicts()::isListed, successors::noteHolder);
    for (int id : lost) {
      listing.verdicts().setSuccessor(id, successors.of(id));
    }
  }

  /** Returns the hash of a lost page's heading, and then a sample of its text. */
  private IntStream cluesOf(int id) {
    Content content = listing.store().row(id).lastContent();
    if (content == null) {
      return IntStream.empty();
    }
    IntStream text =
        IntStream.of(content.facts().digest().features())
            .boxed()
            .sorted(
                Comparator.comparing(PageDigest.Feature::of)
                    .thenComparing(Comparator.naturalOrder()))
            .limit(PHRASES_OF_A_PAGE)
            .mapToInt(feature -> feature);
    return IntStream.concat(IntStream.of(headingOf(content)), text);
  }

  /**
   * Returns a hash of the heading, or else of the title. A file with neither, such as a PDF, gives
   * its fingerprint.
   */
  private static int headingOf(Content content) {
    PageFacts facts = content.facts();
    String heading =
        facts.synopsis().heading().isEmpty()
            ? requireNonNullElse(facts.title(), "")
            : facts.synopsis().heading();
    return (int) (heading.isEmpty() ? facts.fingerprint().text() : Hashes.ofVisible(heading));
  }

  private void noteHolder(Row page) {
    Content content = requireNonNull(page.content());
    int[] features = content.facts().digest().features();
    sizes.set(page.id(), Math.min(255, features.length));
    IntStream.concat(IntStream.of(headingOf(content)), IntStream.of(features))
        .mapToObj(clues::get)
        .filter(clue -> clue != null && clue.holders.size() <= MAX_HOLDERS)
        .forEach(clue -> clue.holders.add(page.id()));
  }

  /**
   * A successor has half of the page's text, or some of it and its heading. Of two that have as
   * much, the shorter is the page itself, and the longer a list that quotes it. Returns 0 if there
   * is none.
   */
  private int of(int id) {
    List<Clue> all = cluesOf(id).mapToObj(clues::get).toList();
    List<Clue> text = all.stream().skip(1).filter(Clue::tellsPagesApart).toList();
    List<Integer> namesakes =
        !all.isEmpty() && all.get(0).tellsPagesApart() ? all.get(0).holders : List.of();
    ToLongFunction<Integer> shared =
        page -> text.stream().filter(clue -> clue.holders.contains(page)).count();
    return Stream.concat(namesakes.stream(), text.stream().flatMap(clue -> clue.holders.stream()))
        .distinct()
        .filter(
            page ->
                2 * shared.applyAsLong(page) >= text.size()
                    || (namesakes.contains(page) && shared.applyAsLong(page) > 0))
        .min(
            Comparator.comparing((Integer page) -> !namesakes.contains(page))
                .thenComparingLong(page -> -shared.applyAsLong(page))
                .thenComparingInt(sizes::get))
        .orElse(0);
  }
}
