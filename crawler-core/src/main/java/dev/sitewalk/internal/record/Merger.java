package dev.sitewalk.internal.record;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.HttpClients;
import dev.sitewalk.internal.graph.ScopeCache;
import dev.sitewalk.internal.notfound.SiteProfile;
import dev.sitewalk.internal.notfound.Soft404s;
import dev.sitewalk.internal.page.Dates;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.Link;
import dev.sitewalk.internal.page.Outline;
import dev.sitewalk.internal.page.PageParser;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.store.Answer;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Fault;
import dev.sitewalk.internal.store.Freshness;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.visit.HttpDates;
import dev.sitewalk.internal.visit.PageReader;
import dev.sitewalk.internal.visit.Visit;
import dev.sitewalk.internal.visit.Visitor;
import dev.sitewalk.result.DateSource;
import dev.sitewalk.result.Wall;
import dev.sitewalk.sitemap.W3cDate;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Turns a visit, and what was known of its URL, into the new record: what an answer replaces, and
 * what a failure leaves standing.
 */
public final class Merger {
  /** For how long a page that fails, or is behind a wall, keeps its last facts. */
  public static final Duration KEEP_FAILING = Duration.ofDays(7);

  public static final String HOLDING_PAGE = "a holding page answered in its place";

  private final CrawlStore store;
  private final PageReader reader;
  private final ScopeCache scope;
  private final SiteProfile profile;
  private final Soft404s soft404s;
  private final BitSet listedBefore;
  private final FormerAddresses former;
  private final SiteWideRobots siteWide;
  private final boolean force;

  public Merger(
      CrawlStore store,
      Visitor visitor,
      ScopeCache scope,
      SiteProfile profile,
      Soft404s soft404s,
      BitSet listedBefore,
      FormerAddresses former,
      SiteWideRobots siteWide,
      boolean force) {
    this.siteWide = siteWide;
    this.former = former;
    this.store = store;
    this.reader = visitor.reader();
    this.scope = scope;
    this.profile = profile;
    this.soft404s = soft404s;
    this.listedBefore = listedBefore;
    this.force = force;
  }

  PageRecord merge(Visit visit) {
    FetchResult result = visit.result();
    Row before = visit.before();
    if (soft404s.contains(visit)) {
      long sign = profile.probe().sign();
      PageRecord walled =
          listedBefore.get(before.id()) && !profile.trustsProbe() && profile.probe().print() != null
              ? walled(before, 200, Wall.Kind.HOLDING_PAGE, HOLDING_PAGE, sign, visit.at())
              : null;
      return walled != null ? walled : noPage(before, 200, null, Links.NONE, null, visit.at());
    }
    if (result instanceof FetchResult.Ok ok) {
      return downloaded(visit, ok);
    }
    if (result instanceof FetchResult.NotModified unchanged) {
      return confirmed(visit, unchanged.headers());
    }
    if (result instanceof FetchResult.Redirect redirect) {
      return noPage(
          before,
          result.status(),
          Words.cut(redirect.location(), 500),
          intern(reader.parser().redirectLinks(before.url(), redirect)),
          null,
          visit.at());
    }
    // A firewall that has turned on the crawler looks just like a page that has become private.
    boolean refused =
        result instanceof FetchResult.HttpError error
            && !error.isGone()
            && !error.isTransient()
            && listedBefore.get(before.id())
            && !profile.meansNotFound(error);
    Wall.Kind wall =
        result.isChallenge() ? Wall.Kind.CHALLENGE : refused ? Wall.Kind.REFUSAL : null;
    Fault fault =
        new Fault(result.status(), result.describe(), failingSince(before, visit.at()), wall, 0);
    boolean failed = result.isTransient() || result.status() == 0 || result.isChallenge();
    PageRecord kept = (wall != null ? !force : failed) ? keep(before, fault, visit.at()) : null;
    return kept != null
        ? kept
        : noPage(before, result.status(), null, Links.NONE, failed ? fault : null, visit.at());
  }

  /** Returns null if the page has been failing for so long that the answer is to be believed. */
  @Nullable PageRecord walled(
      Row before, int status, Wall.Kind kind, String message, long sign, Instant now) {
    Fault fault = new Fault(status, message, failingSince(before, now), kind, sign);
    PageRecord kept = keep(before, fault, now);
    return kept != null || hasExpired(fault, now)
        ? kept
        : noPage(before, status, null, Links.NONE, fault, now);
  }

  private @Nullable PageRecord keep(Row before, Fault fault, Instant now) {
    PageRecord known = before.record();
    return known == null || known.answer().isError() || hasExpired(fault, now)
        ? null
        : new PageRecord(
            store.run(),
            known.checked(),
            known.answer(),
            known.history(),
            fault,
            known.freshness());
  }

  private PageRecord noPage(
      Row before,
      int status,
      @Nullable String location,
      Links links,
      @Nullable Fault fault,
      Instant now) {
    return new PageRecord(
        store.run(),
        now,
        new Answer(status, location, null, links, before.lastContent()),
        before.history(),
        fault,
        Freshness.NONE);
  }

  private PageRecord downloaded(Visit visit, FetchResult.Ok response) {
    ParsedPage page = requireNonNull(visit.page());
    Headers headers = response.headers();
    PageRecord before = visit.before().record();
    Row last = former.latest(visit.before());
    Content known = last.lastContent();
    Revision revision = Revision.of(last, visit, headers, reader.reading(), store.run());
    boolean changed = revision.changed();
    Content content =
        new Content(
            reader.reading(),
            PageParser.servedAs(headers),
            response.mediaType(),
            headers.get("ETag"),
            validator(visit, headers),
            siteWide.beyond(headers),
            siteWide.beyond(page),
            visit.droppedIds(),
            revision.parts(),
            outlineOf(visit, known));
    Links links = intern(page.links());
    Freshness freshness =
        (before == null ? Freshness.NONE : before.freshness()).downloadedAt(visit.at(), !changed);
    boolean mayBeCut =
        content.isHtml()
            && !page.facts().endTag()
            && (headers.get(HttpClients.UNFRAMED) != null
                || (known != null && known.facts().endTag()));
    boolean lostLinks = changed && before != null && links.lacksMostOf(before.answer().links());
    return page(
        visit,
        content,
        links,
        headers,
        revision.history(),
        mayBeCut || lostLinks ? freshness.doubted() : freshness);
  }

  /** A run that is no audit keeps the outline of a body that has not changed. */
  private long outlineOf(Visit visit, @Nullable Content known) {
    Outline outline = requireNonNull(visit.page()).outline();
    if (outline != null) {
      return store.put(outline);
    }
    return known != null
            && visit.hasKnownBytes()
            && known.reading() == reader.reading()
            && !visit.droppedIds()
        ? known.outline()
        : 0;
  }

  /** A 304 or the very same body confirms the stored facts. Its headers replace the stored ones. */
  private PageRecord confirmed(Visit visit, Headers headers) {
    Content known = requireNonNull(visit.before().content());
    List<String> robotsTags = headers.values("X-Robots-Tag");
    String etag = headers.get("ETag");
    String lastModified = headers.get("Last-Modified");
    Content content =
        new Content(
            known.reading(),
            known.servedAs(),
            known.mediaType(),
            etag != null ? etag : known.etag(),
            lastModified == null || lastModified.equals(known.lastModified())
                ? known.lastModified()
                : validator(visit, headers),
            robotsTags.isEmpty() ? known.headerDirectives() : Directives.ofHeaders(robotsTags),
            known.facts(),
            known.droppedIds(),
            known.parts(),
            known.outline());
    return page(
        visit,
        content,
        visit.before().answer().links(),
        headers,
        Revision.unchanged(visit.before(), visit, headers),
        requireNonNull(visit.before().record()).freshness());
  }

  private PageRecord page(
      Visit visit,
      Content content,
      Links links,
      Headers headers,
      History history,
      Freshness freshness) {
    Links all =
        headers.get("Link") == null
            ? links
            : links.withHeaderLinks(
                intern(reader.parser().headerLinks(visit.before().url(), headers)));
    return new PageRecord(
        store.run(), visit.at(), Answer.page(content, all), history, null, freshness);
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

  private static Instant failingSince(Row before, Instant now) {
    Fault fault = before.fault();
    return fault != null && fault.since().isBefore(now) ? fault.since() : now;
  }

  private static boolean hasExpired(Fault fault, Instant now) {
    return now.isAfter(fault.since().plus(KEEP_FAILING));
  }
}
