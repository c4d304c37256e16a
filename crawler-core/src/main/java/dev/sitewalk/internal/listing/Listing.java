package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Trap;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Fault;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.Change;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.result.PageKind;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Synopsis;
import dev.sitewalk.result.Verdict;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finished run's verdicts, with the stored facts behind them.
 *
 * @param inlinkCounts how many pages link to each URL, once {@link Results} has stored it
 */
public record Listing(
    CrawlStore store,
    SiteRules rules,
    Verdicts verdicts,
    Observations observations,
    Instant finished,
    IntColumn inlinkCounts) {
  public List<Trap> traps() {
    return observations.traps();
  }

  public Listing withKinds(List<PageKind> kinds) {
    return with(kinds, observations.notes());
  }

  public Listing withNotes(Map<Finding.Kind, List<Message>> notes) {
    return with(observations.kinds(), notes);
  }

  private Listing with(List<PageKind> kinds, Map<Finding.Kind, List<Message>> notes) {
    return new Listing(
        store,
        rules,
        verdicts,
        new Observations(kinds, traps(), observations.viewRules(), observations.walls(), notes),
        finished,
        inlinkCounts);
  }

  public Site site() {
    return rules.site();
  }

  /** Returns a URL's address as the sitemap would state it. */
  public String address(int id) {
    return site().publicAddress(store.url(id));
  }

  /** Returns the id of a URL under any of the site's names, or 0 if this run did not meet it. */
  public int find(PageUrl typed) {
    // A redirect may insist on a twin, or on a parameter that is otherwise dropped.
    return Stream.of(site().crawledAddress(typed), site().adopt(typed), typed)
        .mapToInt(store::find)
        .filter(verdicts::isMet)
        .findFirst()
        .orElse(0);
  }

  public @Nullable Change change(int id) {
    if (verdicts.has(id, Mark.ADDED) || verdicts.has(id, Mark.REMOVED)) {
      return verdicts.isListed(id) ? Change.ADDED : Change.REMOVED;
    }
    return verdicts.isListed(id) && verdicts.has(id, Mark.CHANGED) ? Change.CHANGED : null;
  }

  public PageDetails details(int id) {
    return details(store.row(id));
  }

  public PageDetails details(Row stored) {
    int id = stored.id();
    // A record from an earlier run says nothing about a URL that this run did not visit.
    boolean gone = verdicts.has(id, Mark.DEPARTED) && verdicts.reason(id) != Reason.UNLINKED;
    Row row =
        verdicts.has(id, Mark.FETCHED) || verdicts.has(id, Mark.SPARE) || gone
            ? stored
            : new Row(id, stored.url(), null);
    Content content = row.content();
    Fault fault = row.fault();
    History.Lastmod lastmod = content == null ? null : row.history().lastmod();
    int status = row.status();
    String referrer = addressOrNull(verdicts.referrer(id));
    Causes causes = new Causes(this, row);
    Verdict verdict = causes.verdict(verdicts.reason(id));
    Message detail = causes.detail(verdict);
    Page page =
        new Page(
            site().publicAddress(row.url()),
            verdicts.reason(id),
            detail == null ? null : detail.toString(),
            status == 0 ? null : status,
            verdicts.depth(id) < 0 ? null : verdicts.depth(id),
            referrer,
            content == null ? null : content.facts().title(),
            lastmod == null ? null : lastmod.date(),
            change(id));
    return new PageDetails(
        page,
        verdict,
        detail,
        lastmod == null ? null : lastmod.source(),
        row.history().edit(),
        verdicts.holder(id) == verdicts.referrer(id)
            ? referrer
            : addressOrNull(verdicts.holder(id)),
        inlinkCounts.get(id),
        fault == null ? null : fault.wall(),
        content == null ? Synopsis.NONE : content.facts().synopsis(),
        content == null ? null : canonicalOf(row, content),
        row.record() == null || row.record().millis() == 0
            ? null
            : Duration.ofMillis(row.record().millis()),
        verdicts.kind(id) == 0 ? null : observations.kinds().get(verdicts.kind(id) - 1).pattern());
  }

  private @Nullable String canonicalOf(Row row, Content content) {
    int other = row.answer().links().first(LinkKind::isCanonical);
    return other == 0 && content.facts().synopsis().selfCanonical()
        ? site().publicAddress(row.url())
        : addressOrNull(other);
  }

  public boolean isAudit() {
    return rules.settings().isOn(CrawlSettings.Key.AUDIT);
  }

  /** Names the limits that can have cut this run short. */
  public Message limits() {
    List<Message> limits = new ArrayList<>();
    if (rules.settings().isOn(CrawlSettings.Key.MAX_PAGES)) {
      limits.add(Message.of(Setting.MAX_PAGES));
    }
    if (rules.settings().isOn(CrawlSettings.Key.MAX_DEPTH)) {
      limits.add(Message.of(Setting.MAX_DEPTH));
    }
    if (limits.isEmpty() || ranOutOfTime()) {
      limits.add(Message.of(Setting.MAX_TIME));
    }
    return Message.join(" or ", limits);
  }

  public boolean ranOutOfTime() {
    return !observations.notes(Finding.Kind.TIME_UP).isEmpty();
  }

  /** Streams the pages whose links count, in URL order. */
  public void forEachPage(Consumer<Row> action) {
    store.forEachByUrl(this::countsLinksOf, action);
  }

  boolean countsLinksOf(int id) {
    return verdicts.has(id, Mark.FETCHED) && !verdicts.redirects(id);
  }

  /** Returns why a URL that was never met would not be fetched, or null if it would. */
  public @Nullable Verdict refusal(PageUrl url) {
    Reason reason = rules.scope().refusal(url);
    return reason == null ? null : new Causes(this, new Row(0, url, null)).verdict(reason);
  }

  /** Returns how many URLs have changed in this way. */
  public int count(Change change) {
    return (int) verdicts.ids().filter(id -> change(id) == change).count();
  }

  private @Nullable String addressOrNull(int id) {
    return id == 0 ? null : address(id);
  }
}
