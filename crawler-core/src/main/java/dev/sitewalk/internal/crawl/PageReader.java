package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.fetch.FetchRequest;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.Fetcher;
import dev.sitewalk.internal.page.Dates;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.PageParser;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.page.UnreadablePageException;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.sitemap.W3cDate;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/** A worker's job: fetch one URL, conditionally if it is known, and parse the answer. */
final class PageReader {

  private static final int RENDERED = 1;

  private final Fetcher fetcher;
  private final PageParser parser;
  private final int signature;
  private final Clock clock;
  private final boolean files;

  PageReader(Fetcher fetcher, PageParser parser, CrawlOptions options) {
    this.files = options.folder() != null;
    this.fetcher = fetcher;
    this.parser = parser;
    this.signature = parser.signature() << 1 | (options.render() != null ? RENDERED : 0);
    this.clock = options.clock();
  }

  PageParser parser() {
    return parser;
  }

  int signature() {
    return signature;
  }

  /**
   * Returns whether stored facts come from the same view of the page: as served, or as rendered.
   */
  boolean canCompare(PageRecord.Content content) {
    return (content.parser() & RENDERED) == (signature & RENDERED);
  }

  /**
   * Returns whether stored facts were read with today's settings, and so can stand in for the page.
   */
  boolean canReuse(PageRecord.Content content) {
    return content.parser() == signature;
  }

  Visit visit(Row row) throws InterruptedException {
    PageRecord.Content known = row.content();
    FetchResult result =
        fetcher.fetch(
            known != null
                    && canReuse(known)
                    && !mayHaveLostHeader(requireNonNull(row.record()), known)
                ? new FetchRequest(
                    row.url(), FetchRequest.Want.PAGE, known.etag(), known.lastModified())
                : FetchRequest.of(row.url(), FetchRequest.Want.PAGE));
    Instant now = clock.instant();
    if (!(result instanceof FetchResult.Ok ok)) {
      return new Visit(row, result, null, null, now);
    }
    try {
      ParsedPage page = parser.parse(row.url(), ok);
      return new Visit(
          row,
          new FetchResult.Ok(ok.headers(), ok.mediaType(), null),
          page,
          statedDate(ok.headers(), page, now),
          now);
    } catch (IOException | RuntimeException e) {
      String why =
          e instanceof UnreadablePageException
              ? "it has " + e.getMessage()
              : "it could not be parsed (" + e + ")";
      return new Visit(
          row, new FetchResult.Failure(FetchResult.Failure.Kind.FINAL, why), null, null, now);
    } finally {
      result.discard();
    }
  }

  /**
   * A 304 cannot show that a header was taken away. So a page that its headers hold back is
   * downloaded once a day.
   */
  private boolean mayHaveLostHeader(PageRecord record, PageRecord.Content known) {
    boolean heldBack =
        !known.headerDirectives().equals(Directives.NONE)
            || record.links().first(kind -> kind == LinkKind.HEADER_CANONICAL) != 0;
    return heldBack && record.checked().isBefore(clock.instant().truncatedTo(ChronoUnit.DAYS));
  }

  private History.@Nullable Lastmod statedDate(Headers headers, ParsedPage page, Instant now) {
    Instant modified = HttpDates.of(headers, "Last-Modified");
    if (modified == null && page.statedDates().isEmpty()) {
      return null;
    }
    // A file's time is true even if it is this very second, but it says less than the page does.
    Instant responded =
        files ? Instant.EPOCH : requireNonNullElse(HttpDates.of(headers, "Date"), now);
    W3cDate header = Dates.believe(modified == null ? null : W3cDate.of(modified), responded, now);
    W3cDate own =
        page.statedDates().stream()
            .filter(date -> Dates.believe(date, responded, now) != null)
            .findFirst()
            .orElse(null);
    if (own != null && (files || header == null)) {
      return new History.Lastmod(own, History.Source.PAGE);
    }
    return header == null
        ? null
        : new History.Lastmod(header, files ? History.Source.FILE : History.Source.HEADER);
  }
}
