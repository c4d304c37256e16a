package dev.sitewalk.internal.visit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.browser.BrowserUse;
import dev.sitewalk.internal.fetch.Body;
import dev.sitewalk.internal.fetch.FetchRequest;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.Fetcher;
import dev.sitewalk.internal.fetch.HttpClients;
import dev.sitewalk.internal.fetch.Rendering;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.model.Fingerprint;
import dev.sitewalk.internal.page.Dates;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.Hints;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.PageParser;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.page.UnreadablePageException;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.DateSource;
import dev.sitewalk.sitemap.W3cDate;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.Headers;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Fetches one URL, conditionally if it is known, and parses the answer. */
public final class PageReader {

  private final Fetcher fetcher;
  private final PageParser parser;
  private final int reading;
  private final int selection;
  private final Clock clock;
  private final boolean files;
  private final boolean audit;
  private final boolean staging;
  private final @Nullable BrowserUse browser;

  /** Makes a page of a body, perhaps by parsing it more than once. */
  interface Reading {
    Visit read(Parse parse) throws IOException, InterruptedException;
  }

  /** Parses the body at hand. */
  interface Parse {
    Visit with(Hints hints) throws IOException, InterruptedException;
  }

  PageReader(
      Fetcher fetcher,
      @Nullable Rendering rendering,
      CrawlOptions options,
      PageUrl root,
      Learned learned) {
    CrawlSettings settings = CrawlSettings.of(options);
    this.files = options.folder() != null;
    this.fetcher = fetcher;
    this.audit = options.audit();
    this.staging = options.staging();
    this.parser = settings.parser(root);
    this.browser =
        rendering == null
            ? null
            : new BrowserUse(
                rendering, options.renderAuto() ? learned.renderTrials() : null, parser);
    this.reading = settings.reading(root);
    this.selection = settings.selection().signature();
    this.clock = options.clock();
  }

  public PageParser parser() {
    return parser;
  }

  public int reading() {
    return reading;
  }

  /**
   * Returns whether stored facts were read with today's settings and code, and so can stand in for
   * the page.
   */
  boolean canReuse(Content content) {
    return content.reading() == reading
        && (!audit || !content.isHtml() || content.outline() != 0)
        && (!content.parts().isKnown() || content.parts().selection() == selection)
        && content.facts().fingerprint().version() == Fingerprint.VERSION;
  }

  Visit visit(Row row, Reading how) throws InterruptedException {
    PageRecord record = row.record();
    Content known = row.content();
    // An unchanged page says nothing about what its scripts will show, and
    // stored facts lack what a staging host said of every page.
    if (browser != null
        || staging
        || record == null
        || known == null
        || !canReuse(known)
        || !record.freshness().allowsValidators(clock.instant())
        || mayHaveLostHeader(record, known)) {
      return download(row, how);
    }
    Visit visit =
        ask(
            row,
            new FetchRequest(row.url(), FetchRequest.Want.PAGE, known.etag(), known.lastModified()),
            known,
            how);
    return visit.result() instanceof FetchResult.NotModified unchanged
            && unchanged.status() == 304
            && isOlder(unchanged.headers(), known)
        ? download(row, how)
        : visit;
  }

  /** Asks without validators. */
  Visit download(Row row, Reading how) throws InterruptedException {
    return ask(row, FetchRequest.of(row.url(), FetchRequest.Want.PAGE), null, how);
  }

  /** Asks for an address that should get an error, and keeps the error's page too. */
  Visit probe(Row row, Reading how) throws InterruptedException {
    return ask(row, FetchRequest.of(row.url(), FetchRequest.Want.PAGE_OR_ERROR), null, how);
  }

  private Visit ask(Row row, FetchRequest request, @Nullable Content reusable, Reading how)
      throws InterruptedException {
    AtomicInteger millis = new AtomicInteger();
    return read(row, fetcher.fetch(request.timedBy(millis::set)), reusable, how)
        .withMillis(millis.get());
  }

  /**
   * The same bytes under the same headers need no parse. A session id may have expired, though, and
   * what varied may have come to stay.
   */
  private boolean repeats(FetchResult.Ok response, Content known) throws IOException {
    Body body = response.body();
    return body != null
        && !known.droppedIds()
        && !known.parts().anyVaries()
        && known.servedAs() == PageParser.servedAs(response.headers())
        && known.facts().fingerprint().bytes() == body.checksum();
  }

  /**
   * Returns whether a 304's Last-Modified is before the stored one. Then the stored page was
   * another, such as a maintenance notice, and the URL is downloaded again.
   */
  private static boolean isOlder(Headers headers, Content known) {
    String stated = headers.get("Last-Modified");
    if (stated == null || known.lastModified() == null || stated.equals(known.lastModified())) {
      return false;
    }
    Instant now = HttpDates.parse(stated);
    Instant then = HttpDates.parse(known.lastModified());
    return now != null && then != null && now.isBefore(then);
  }

  private Visit read(Row row, FetchResult served, @Nullable Content reusable, Reading how)
      throws InterruptedException {
    Instant now = clock.instant();
    FetchResult result = served;
    try {
      if (browser != null && served instanceof FetchResult.Ok page && page.body() != null) {
        result = browser.choose(row, page);
      }
      if (!(result instanceof FetchResult.Ok ok)) {
        return new Visit(row, result, now);
      }
      if (reusable != null && repeats(ok, reusable)) {
        return new Visit(
            row,
            new FetchResult.NotModified(200, ok.headers()),
            null,
            statedDate(ok.headers(), List.of(), now),
            now,
            false,
            List.of(),
            0);
      }
      Visit visit =
          how.read(
              hints -> {
                ParsedPage page = parser.parse(row.url(), ok, hints);
                return new Visit(
                    row,
                    new FetchResult.Ok(ok.headers(), ok.mediaType(), null),
                    page,
                    statedDate(ok.headers(), page.statedDates(), now),
                    now,
                    false,
                    List.of(),
                    0);
              });
      Content known = row.content();
      boolean cut =
          ok.headers().get(HttpClients.UNFRAMED) != null
              && known != null
              && known.facts().endTag()
              && ok.body() != null
              && !requireNonNull(visit.page()).facts().endTag();
      return cut
          ? new Visit(
              row,
              new FetchResult.Failure(
                  FetchResult.Failure.Kind.FINAL, "the connection closed before the page's end"),
              now)
          : visit;
    } catch (CrawlException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      String why =
          e instanceof UnreadablePageException
              ? "it has " + e.getMessage()
              : "it could not be parsed (" + e + ")";
      return new Visit(row, new FetchResult.Failure(FetchResult.Failure.Kind.FINAL, why), now);
    } finally {
      result.discard();
    }
  }

  /**
   * A 304 cannot show that a header was taken away. So a page that its headers hold back is
   * downloaded once a day.
   */
  private boolean mayHaveLostHeader(PageRecord record, Content known) {
    boolean heldBack =
        !known.headerDirectives().equals(Directives.NONE)
            || record.answer().links().first(kind -> kind == LinkKind.HEADER_CANONICAL) != 0;
    return heldBack && record.checked().isBefore(clock.instant().truncatedTo(ChronoUnit.DAYS));
  }

  private History.@Nullable Lastmod statedDate(Headers headers, List<W3cDate> inPage, Instant now) {
    Instant modified = HttpDates.of(headers, "Last-Modified");
    if (modified == null && inPage.isEmpty()) {
      return null;
    }
    // A file's time is true even if it is this very second.
    Instant responded =
        files ? Instant.EPOCH : requireNonNullElse(HttpDates.of(headers, "Date"), now);
    W3cDate header = Dates.believe(modified == null ? null : W3cDate.of(modified), responded, now);
    W3cDate own =
        inPage.isEmpty()
            ? null
            : inPage.stream()
                .filter(date -> Dates.believe(date, responded, now) != null)
                .findFirst()
                .orElse(null);
    if (own != null) {
      return new History.Lastmod(own, DateSource.PAGE);
    }
    return header == null || isTimeOfCaching(headers, header.instant(), responded)
        ? null
        : new History.Lastmod(header, files ? DateSource.FILE : DateSource.HEADER);
  }

  private static boolean isTimeOfCaching(Headers headers, Instant modified, Instant responded) {
    int age = headers.get("Age") == null ? 0 : NumberUtils.toInt(headers.get("Age"));
    return age > 0 && Dates.isStamp(modified, responded.minusSeconds(age));
  }
}
