package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.graph.ScopeCache;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.page.Dates;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.Fingerprint;
import dev.sitewalk.internal.page.Link;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.store.Answer;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Fault;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.DateSource;
import dev.sitewalk.sitemap.W3cDate;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/** Merges a visit with what was known of its URL, and stores the result. */
final class Recorder {
  private static final Duration KEEP_FAILING = Duration.ofDays(7);

  private final CrawlStore store;
  private final PageReader reader;
  private final ScopeCache scope;
  private final BitSet published;
  private final CrawlListener listener;
  private final BitSet recorded = new BitSet();

  Recorder(
      CrawlStore store,
      PageReader reader,
      ScopeCache scope,
      BitSet published,
      CrawlListener listener) {
    this.store = store;
    this.reader = reader;
    this.scope = scope;
    this.published = published;
    this.listener = listener;
  }

  /** Returns whether the URL has been asked for since this process took up the run. */
  boolean hasRecorded(int id) {
    return recorded.get(id);
  }

  Row record(Visit visit) {
    Row row = new Row(visit.before().id(), visit.before().url(), merge(visit));
    store.put(row);
    recorded.set(row.id());
    listener.onFetched(row.url().toString(), visit.result().status());
    return row;
  }

  private PageRecord merge(Visit visit) {
    FetchResult result = visit.result();
    if (result instanceof FetchResult.Ok ok) {
      return downloaded(visit, ok);
    }
    if (result instanceof FetchResult.NotModified unchanged) {
      return confirmed(visit, unchanged.headers());
    }
    History history = visit.before().history();
    if (result instanceof FetchResult.Redirect redirect) {
      Links target = intern(reader.parser().redirectLinks(visit.before().url(), redirect));
      return new PageRecord(
          store.run(),
          visit.at(),
          new Answer(
              result.status(),
              Words.cut(redirect.location(), 500),
              null,
              target,
              lastContent(visit)),
          history,
          null);
    }
    // A firewall that has turned on the crawler looks just like a page that has become private.
    boolean lockedOut =
        (result.status() == 401 || result.status() == 403) && published.get(visit.before().id());
    boolean failed = result.isTransient() || result.status() == 0;
    PageRecord before = visit.before().record();
    Instant since = before != null && before.fault() != null ? before.fault().since() : visit.at();
    Fault fault = new Fault(result.status(), result.describe(), since);
    if ((failed || lockedOut)
        && before != null
        && (before.answer().content() != null || before.answer().location() != null)
        && !visit.at().isAfter(since.plus(KEEP_FAILING))) {
      return new PageRecord(store.run(), before.checked(), before.answer(), history, fault);
    }
    return new PageRecord(
        store.run(),
        visit.at(),
        new Answer(result.status(), null, null, Links.NONE, lastContent(visit)),
        history,
        failed ? fault : null);
  }

  private PageRecord downloaded(Visit visit, FetchResult.Ok response) {
    ParsedPage page = requireNonNull(visit.page());
    Headers headers = response.headers();
    Content known = lastContent(visit);
    History before = visit.before().history();
    History history =
        known == null
            ? History.first(visit.stated())
            : hasChanged(known, page.facts().fingerprint(), before.isBefore(visit.stated()))
                ? before.changed(sinceLastVisit(visit), visit.stated(), visit.at(), store.run())
                : before.unchanged(sinceLastVisit(visit));
    Content content =
        new Content(
            reader.reading(),
            response.mediaType(),
            headers.get("ETag"),
            validator(visit, headers),
            Directives.ofHeaders(headers.values("X-Robots-Tag")),
            page.facts());
    return page(visit, content, intern(page.links()), headers, history);
  }

  /** A 304 confirms the stored facts, and its headers replace the stored ones. */
  private PageRecord confirmed(Visit visit, Headers headers) {
    Content known = requireNonNull(visit.before().content());
    List<String> robotsTags = headers.values("X-Robots-Tag");
    String etag = headers.get("ETag");
    String lastModified = headers.get("Last-Modified");
    Content content =
        new Content(
            known.reading(),
            known.mediaType(),
            etag != null ? etag : known.etag(),
            lastModified == null || lastModified.equals(known.lastModified())
                ? known.lastModified()
                : validator(visit, headers),
            robotsTags.isEmpty() ? known.headerDirectives() : Directives.ofHeaders(robotsTags),
            known.facts());
    return page(
        visit,
        content,
        visit.before().answer().links(),
        headers,
        visit.before().history().unchanged(sinceLastVisit(visit)));
  }

  private PageRecord page(
      Visit visit, Content content, Links links, Headers headers, History history) {
    Links all =
        headers.get("Link") == null
            ? links
            : links.withHeaderLinks(
                intern(reader.parser().headerLinks(visit.before().url(), headers)));
    return new PageRecord(store.run(), visit.at(), Answer.page(content, all), history, null);
  }

  /**
   * Under other settings the links read differently though the page is the same, so only its text
   * is compared. Hashes made by other code cannot be compared at all; then other bytes count as a
   * change only if the page's own date has moved too.
   */
  private boolean hasChanged(Content known, Fingerprint now, boolean datedLater) {
    Fingerprint then = known.facts().fingerprint();
    if (then.version() != now.version()) {
      return datedLater && then.bytes() != now.bytes();
    }
    return reader.canReuse(known)
        ? then.content() != now.content()
        : CrawlSettings.isSameView(known.reading(), reader.reading()) && then.text() != now.text();
  }

  /**
   * An impossible date, such as a build's fixed 1970, would be answered with 304 whatever changed.
   */
  private static @Nullable String validator(Visit visit, Headers headers) {
    boolean believed = visit.stated() != null && visit.stated().source() == DateSource.HEADER;
    Instant modified = believed ? null : HttpDates.of(headers, "Last-Modified");
    return believed || (modified != null && Dates.isPossible(W3cDate.of(modified), visit.at()))
        ? headers.get("Last-Modified")
        : null;
  }

  private Links intern(List<Link> links) {
    Links ids = store.intern(links);
    for (int i = 0; i < ids.size(); i++) {
      scope.consider(ids.target(i), links.get(i).target());
    }
    return ids;
  }

  private static @Nullable Content lastContent(Visit visit) {
    return visit.before().record() == null ? null : visit.before().answer().lastContent();
  }

  private static Duration sinceLastVisit(Visit visit) {
    return Duration.between(requireNonNull(visit.before().record()).checked(), visit.at());
  }
}
