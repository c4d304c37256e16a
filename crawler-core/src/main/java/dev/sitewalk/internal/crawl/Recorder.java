package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.graph.ScopeCache;
import dev.sitewalk.internal.listing.PublicationLog;
import dev.sitewalk.internal.page.Dates;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.Fingerprint;
import dev.sitewalk.internal.page.Link;
import dev.sitewalk.internal.page.PageParser;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.PageRecord.Content;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.sitemap.W3cDate;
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
  private final PageParser parser;
  private final int signature;
  private final ScopeCache scopeCache;
  private final int run;
  private final boolean loggedIn;
  private final int edition;
  private final IntColumn published;
  private final BitSet asked = new BitSet();

  Recorder(CrawlStore store, PageReader reader, ScopeCache scopeCache, int run, boolean loggedIn) {
    this.loggedIn = loggedIn;
    this.store = store;
    this.reader = reader;
    this.parser = reader.parser();
    this.signature = reader.signature();
    this.scopeCache = scopeCache;
    this.run = run;
    PublicationLog publications = new PublicationLog(store);
    this.edition = publications.next();
    this.published = publications.lastListed();
  }

  /**
   * Returns whether this run has the URL's answer already. What failed before an interruption is
   * asked again, and so is what an expired login may have caused.
   */
  boolean isAnswered(Row row) {
    PageRecord record = row.record();
    return record != null
        && record.run() == run
        && (asked.get(row.id())
            || (record.fault() == null && (record.content() != null || !loggedIn)));
  }

  Row record(Visit visit) {
    Row row = new Row(visit.before().id(), visit.before().url(), merge(visit));
    store.put(row);
    asked.set(row.id());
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
    if (result instanceof FetchResult.Redirect redirect) {
      return new PageRecord(
          run,
          visit.at(),
          result.status(),
          Words.cut(redirect.location(), 500),
          null,
          intern(parser.redirectLinks(visit.before().url(), redirect)),
          null,
          lastContent(visit));
    }
    // A firewall that has turned on the crawler looks just like a page that has become private.
    boolean lockedOut =
        (result.status() == 401 || result.status() == 403)
            && published.get(visit.before().id()) != 0;
    boolean failed = result.isTransient() || result.status() == 0;
    PageRecord before = visit.before().record();
    Instant since = before != null && before.fault() != null ? before.fault().since() : visit.at();
    PageRecord.Fault fault = new PageRecord.Fault(result.status(), result.describe(), since);
    if ((failed || lockedOut)
        && before != null
        && (before.content() != null || before.location() != null)
        && !visit.at().isAfter(since.plus(KEEP_FAILING))) {
      return new PageRecord(
          run,
          before.checked(),
          before.status(),
          before.location(),
          before.content(),
          before.links(),
          fault,
          before.former());
    }
    return new PageRecord(
        run,
        visit.at(),
        result.status(),
        null,
        null,
        Links.NONE,
        failed ? fault : null,
        lastContent(visit));
  }

  private PageRecord downloaded(Visit visit, FetchResult.Ok response) {
    ParsedPage page = requireNonNull(visit.page());
    Headers headers = response.headers();
    Content known = lastContent(visit);
    History history;
    if (known == null) {
      history = History.first(visit.stated());
    } else if (hasChanged(known, page.facts().fingerprint())) {
      history = known.history().changed(sinceLastVisit(visit), visit.stated(), visit.at(), edition);
    } else {
      history = known.history().unchanged(sinceLastVisit(visit));
    }
    Content content =
        new Content(
            signature,
            response.mediaType(),
            headers.get("ETag"),
            validator(visit, headers),
            Directives.ofHeaders(headers.values("X-Robots-Tag")),
            page.facts(),
            history);
    return new PageRecord(
        run,
        visit.at(),
        200,
        null,
        content,
        withHeaderLinks(intern(page.links()), visit, headers),
        null,
        null);
  }

  /** A 304 confirms the stored facts, and its headers replace the stored ones. */
  private PageRecord confirmed(Visit visit, Headers headers) {
    PageRecord before = requireNonNull(visit.before().record());
    Content known = requireNonNull(before.content());
    List<String> robotsTags = headers.values("X-Robots-Tag");
    String etag = headers.get("ETag");
    String lastModified = headers.get("Last-Modified");
    Content content =
        new Content(
            signature,
            known.mediaType(),
            etag != null ? etag : known.etag(),
            lastModified == null || lastModified.equals(known.lastModified())
                ? known.lastModified()
                : validator(visit, headers),
            robotsTags.isEmpty() ? known.headerDirectives() : Directives.ofHeaders(robotsTags),
            known.facts(),
            known.history().unchanged(sinceLastVisit(visit)));
    return new PageRecord(
        run,
        visit.at(),
        200,
        null,
        content,
        withHeaderLinks(before.links(), visit, headers),
        null,
        null);
  }

  /**
   * Under other settings the links read differently though the page is the same, so only its text
   * is compared.
   */
  private boolean hasChanged(Content known, Fingerprint now) {
    Fingerprint then = known.facts().fingerprint();
    return reader.canReuse(known)
        ? then.content() != now.content()
        : reader.canCompare(known) && then.text() != now.text();
  }

  /**
   * An impossible date, such as a build's fixed 1970, would be answered with 304 whatever changed.
   */
  private static @Nullable String validator(Visit visit, Headers headers) {
    boolean believed = visit.stated() != null && visit.stated().source() == History.Source.HEADER;
    Instant modified = believed ? null : HttpDates.of(headers, "Last-Modified");
    return believed || (modified != null && Dates.isPossible(W3cDate.of(modified), visit.at()))
        ? headers.get("Last-Modified")
        : null;
  }

  private Links withHeaderLinks(Links links, Visit visit, Headers headers) {
    return headers.get("Link") == null
        ? links
        : links.withHeaderLinks(intern(parser.headerLinks(visit.before().url(), headers)));
  }

  private Links intern(List<Link> links) {
    Links ids = store.intern(links);
    for (int i = 0; i < ids.size(); i++) {
      scopeCache.consider(ids.target(i), links.get(i).target());
    }
    return ids;
  }

  private static @Nullable Content lastContent(Visit visit) {
    PageRecord before = visit.before().record();
    return before == null ? null : before.lastContent();
  }

  private static Duration sinceLastVisit(Visit visit) {
    return Duration.between(requireNonNull(visit.before().record()).checked(), visit.at());
  }
}
