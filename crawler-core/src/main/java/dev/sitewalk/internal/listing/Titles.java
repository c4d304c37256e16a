package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.Groups;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.text.Hashes;
import java.util.Comparator;
import java.util.stream.IntStream;

/** In an audit, marks the listed pages that have no title, or another's. */
final class Titles {
  private Titles() {}

  static void mark(Listing listing) {
    if (!listing.isAudit()) {
      return;
    }
    Verdicts verdicts = listing.verdicts();
    Groups alike = new Groups();
    listing
        .store()
        .forEachByUrl(
            verdicts::isListed,
            row -> {
              String title = titleOf(row);
              verdicts.markIf(
                  row.id(),
                  Mark.NO_TITLE,
                  title.isEmpty() && requireNonNull(row.content()).isHtml());
              // A look-alike has a finding of its own.
              if (!title.isEmpty() && !verdicts.isListed(verdicts.lookalike(row.id()))) {
                alike.add(Hashes.of(title), row.id());
              }
            });
    for (int[] group : alike.ofAtLeast(2)) {
      // Ids follow the timing of a crawl, so they must not decide which page stands for the rest.
      Row first =
          IntStream.of(group)
              .mapToObj(listing.store()::row)
              .min(Comparator.comparing(row -> row.url().toString()))
              .orElseThrow();
      IntStream.of(group)
          .filter(id -> id != first.id() && titleOf(listing.store().row(id)).equals(titleOf(first)))
          .forEach(id -> verdicts.setNamesake(id, first.id()));
    }
  }

  private static String titleOf(Row page) {
    return requireNonNullElse(requireNonNull(page.content()).facts().title(), "").strip();
  }
}
