package dev.sitewalk.internal.record;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.model.Difference;
import dev.sitewalk.internal.model.Excerpt;
import dev.sitewalk.internal.model.Fingerprint;
import dev.sitewalk.internal.model.Part;
import dev.sitewalk.internal.model.Parts;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.visit.HttpDates;
import dev.sitewalk.internal.visit.Versions;
import dev.sitewalk.internal.visit.Visit;
import dev.sitewalk.result.Edit;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.Headers;

/**
 * A page's change history after one download. The review of dates at the end of the run may still
 * overrule it.
 *
 * @param parts the page's, with excerpts of what is new
 */
record Revision(History history, Parts parts, boolean changed) {
  /** {@code last} is the row that last held the page. */
  static Revision of(Row last, Visit visit, Headers headers, int reading, int run) {
    ParsedPage page = requireNonNull(visit.page());
    Content known = last.lastContent();
    if (known == null) {
      // A baseline's page that could not be read has a date all the same.
      History history =
          last.history().lastmod() != null ? last.history() : History.first(visit.stated());
      return new Revision(history, page.parts(), false);
    }
    Fingerprint print = page.facts().fingerprint();
    Versions versions = new Versions(known, reading, print, page.parts());
    Difference changes = versions.difference();
    if (versions.hasParts() ? changes.isEmpty() : !versions.hasOtherBytes()) {
      return new Revision(
          unchanged(last, visit, headers), withExcerpts(page, known.parts().excerpts()), false);
    }
    Parts parts = withExcerpts(page, Excerpt.of(page.content(), changes.added()));
    Edit edit = new Versions(known, reading, print, parts).edit(changes, visit.at());
    return new Revision(
        soFar(last, visit, headers).changed(sinceLastVisit(last, visit), visit.stated(), edit, run),
        parts,
        true);
  }

  /** Keeps the excerpts that are still on the page, and adds one of what differs on every load. */
  private static Parts withExcerpts(ParsedPage page, List<Excerpt> excerpts) {
    Map<Boolean, List<Part>> byVarying =
        page.parts().list().stream().collect(Collectors.partitioningBy(Part::varies));
    Set<Integer> steady =
        requireNonNull(byVarying.get(false)).stream().map(Part::value).collect(Collectors.toSet());
    return page.parts()
        .with(
            Stream.concat(
                    excerpts.stream().filter(excerpt -> steady.contains(excerpt.value())),
                    Excerpt.of(page.content(), requireNonNull(byVarying.get(true))).stream()
                        .limit(1))
                .toList());
  }

  static History unchanged(Row last, Visit visit, Headers headers) {
    return soFar(last, visit, headers).unchanged(sinceLastVisit(last, visit));
  }

  /** Returns the page's history, with no date in the future. */
  private static History soFar(Row last, Visit visit, Headers headers) {
    PageRecord before = requireNonNull(last.record());
    Instant server = HttpDates.of(headers, "Date");
    return before
        .history()
        .corrected(
            before.checked(),
            visit.stated(),
            server != null && server.isAfter(visit.at()) ? server : visit.at());
  }

  private static Duration sinceLastVisit(Row last, Visit visit) {
    return Duration.between(requireNonNull(last.record()).checked(), visit.at());
  }
}
