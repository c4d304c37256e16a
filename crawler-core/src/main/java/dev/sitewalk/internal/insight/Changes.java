package dev.sitewalk.internal.insight;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.Change;
import dev.sitewalk.result.ChangedPage;
import dev.sitewalk.result.Edit;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.result.Verdict;
import dev.sitewalk.text.Message;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The first few hundred pages of each kind of change, and what caused it. */
public final class Changes {
  private static final int MOST = 300;

  private Changes() {}

  /** Those that were removed come first. */
  public static List<ChangedPage> of(Listing listing) {
    return Stream.of(Change.REMOVED, Change.CHANGED, Change.ADDED)
        .flatMap(
            change ->
                listing
                    .verdicts()
                    .ids()
                    .filter(id -> listing.change(id) == change)
                    .limit(MOST)
                    .mapToObj(id -> describe(listing, listing.store().row(id), change))
                    .sorted(Comparator.comparing(ChangedPage::url)))
        .toList();
  }

  private static ChangedPage describe(Listing listing, Row row, Change change) {
    PageDetails details = listing.details(row);
    Content last = row.lastContent();
    Edit edit = details.lastEdit();
    Message cause =
        switch (change) {
          case REMOVED ->
              Message.of(inAWord(details.verdict()), ": ", requireNonNull(details.detail()));
          case CHANGED -> edit == null ? Message.of() : Message.of(edit.describe());
          case ADDED ->
              details.linkedFrom() == null
                  ? Message.of()
                  : Message.of("linked from ", details.linkedFrom());
        };
    return new ChangedPage(
        details.page().url(),
        change,
        requireNonNullElse(last == null ? null : last.facts().title(), ""),
        cause);
  }

  private static String inAWord(Verdict verdict) {
    if (verdict instanceof Verdict.Soft404
        || (verdict instanceof Verdict.HttpError error
            && FetchResult.HttpError.isGone(error.status()))) {
      return "deleted";
    }
    if (verdict instanceof Verdict.Unlinked unlinked && unlinked.answers()) {
      return "orphaned";
    }
    if (verdict instanceof Verdict.NotReached) {
      return "not reached";
    }
    return verdict instanceof Verdict.Redirect ? "moved" : String.valueOf(verdict.reason());
  }
}
