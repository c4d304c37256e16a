package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.fetch.FetchRequest;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.Fetcher;
import dev.sitewalk.internal.page.Dates;
import dev.sitewalk.internal.page.PageParser;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.page.UnreadablePageException;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.sitemap.W3cDate;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/** A worker's job: fetch one URL, conditionally if it is known, and parse the answer. */
final class PageReader {
  /** More parsers than cores would only hold more documents in memory. */
  private static final Semaphore PARSERS =
      new Semaphore(Runtime.getRuntime().availableProcessors());

  private static final Semaphore LARGE_PAGES = new Semaphore(2);

  private final Fetcher fetcher;
  private final PageParser parser;
  private final int signature;
  private final Clock clock;

  PageReader(Fetcher fetcher, PageParser parser, Clock clock) {
    this.fetcher = fetcher;
    this.parser = parser;
    this.signature = parser.signature();
    this.clock = clock;
  }

  PageParser parser() {
    return parser;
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
            known != null && canReuse(known)
                ? new FetchRequest(
                    row.url(), FetchRequest.Want.PAGE, known.etag(), known.lastModified())
                : FetchRequest.of(row.url(), FetchRequest.Want.PAGE));
    Instant now = clock.instant();
    if (!(result instanceof FetchResult.Ok ok)) {
      return new Visit(row, result, null, null, now);
    }
    try {
      ParsedPage page = parse(row.url(), ok);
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
          row, new FetchResult.Failure(FetchResult.Failure.Kind.TOO_LARGE, why), null, null, now);
    } finally {
      result.discard();
    }
  }

  private ParsedPage parse(PageUrl url, FetchResult.Ok response)
      throws IOException, InterruptedException {
    Semaphore turn =
        response.body() != null && response.body().file() != null ? LARGE_PAGES : PARSERS;
    turn.acquire();
    try {
      return parser.parse(url, response);
    } finally {
      turn.release();
    }
  }

  private static History.@Nullable Lastmod statedDate(
      Headers headers, ParsedPage page, Instant now) {
    Instant modified = headers.getInstant("Last-Modified");
    if (modified == null && page.statedDates().isEmpty()) {
      return null;
    }
    Instant responded = requireNonNullElse(headers.getInstant("Date"), now);
    W3cDate header = Dates.believe(modified == null ? null : W3cDate.of(modified), responded, now);
    if (header != null) {
      return new History.Lastmod(header, History.Source.HEADER);
    }
    return page.statedDates().stream()
        .filter(date -> Dates.believe(date, responded, now) != null)
        .findFirst()
        .map(date -> new History.Lastmod(date, History.Source.PAGE))
        .orElse(null);
  }
}
