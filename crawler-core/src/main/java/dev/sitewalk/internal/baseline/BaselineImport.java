package dev.sitewalk.internal.baseline;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.history.PublicationLog;
import dev.sitewalk.internal.history.RunLog;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.listing.SiteRules;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.seed.BaselineSitemap;
import dev.sitewalk.internal.seed.SiteSitemaps;
import dev.sitewalk.internal.store.Answer;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Freshness;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.Reason;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Enters a baseline into a site's state as an accepted run, under the addresses that the site is
 * crawled at.
 */
public final class BaselineImport {
  private final SiteState state;
  private final SiteRules rules;
  private final CrawlStore store;
  private final IntColumn ownIds = new IntColumn();
  private final IntColumn published = new IntColumn();

  /** {@code rules} are those of the crawl that will follow. */
  public BaselineImport(SiteState state, SiteRules rules, Instant began, Instant now) {
    this.state = state;
    this.rules = rules;
    this.store = state.asOf(new RunLog(state).addBaseline(rules.settings(), began, now));
  }

  /** Records an empty baseline, for a site that is not live yet. {@code why} becomes its note. */
  public void takeNothing(Message why) {
    finish(List.of(why));
  }

  public void take(BaselineSite live) {
    Verdicts verdicts = live.listing().verdicts();
    BaselineSitemap sitemap = live.sitemap();
    BaselineDates dates = new BaselineDates(live.listing(), sitemap);
    IntColumn entries = new IntColumn();
    sitemap
        .pages()
        .forEach(
            entry -> {
              int page = live.pageFor(entry);
              if (page == entry
                  || (page != 0 && entries.get(page) == 0 && live.isRespelling(entry, page))) {
                entries.set(page, entry);
              }
            });
    verdicts
        .listed()
        .forEach(
            page -> {
              copy(live, page, page, dates, entries.get(page));
              published.set(ownId(live, entries.get(page) != 0 ? entries.get(page) : page), 1);
            });
    // A host may serve /a as /a/, where the new build answers for /a itself.
    IntStream.concat(verdicts.ids(), sitemap.pages().filter(id -> !verdicts.isMet(id)))
        .filter(id -> !verdicts.isListed(id) && (sitemap.has(id) || verdicts.standsFor(id) != 0))
        .forEach(
            id -> {
              int page = live.pageFor(id);
              if (page != 0 && live.isRespelling(id, page)) {
                copy(live, page, id, dates, entries.get(page));
              }
            });
    IntStream.concat(
            live.failed(), sitemap.pages().filter(id -> verdicts.reason(id) == Reason.LIMIT))
        .forEach(
            id -> {
              Answer none = new Answer(0, null, null, Links.NONE, null);
              put(
                  ownId(live, id),
                  new PageRecord(
                      store.run(),
                      live.listing().finished(),
                      none,
                      History.first(dates.of(id, null)),
                      null,
                      Freshness.NONE));
              published.set(ownId(live, id), 1);
            });
    SiteSitemaps.remember(
        new Results(state).profile(store.run()),
        verdicts
            .listed()
            .filter(id -> verdicts.depth(id) < 0 && entries.get(id) != 0)
            .map(id -> ownId(live, entries.get(id))));
    finish(notes(live, dates));
  }

  private static List<Message> notes(BaselineSite live, BaselineDates dates) {
    List<Message> notes = new ArrayList<>(live.sitemap().notes());
    dates.note().ifPresent(notes::add);
    if (live.sitemap().isEmpty()) {
      notes.add(
          Message.of(
              "The baseline has no sitemap, so its pages were found by their links, and have only the dates that they state."));
    }
    live.failed()
        .findFirst()
        .ifPresent(
            first ->
                notes.add(
                    Message.of(
                        Words.count(live.failed().count(), "page"),
                        " of the baseline could not be read, such as ",
                        live.listing().store().url(first),
                        ". An edit to such a page cannot be seen, so it keeps its published date.")));
    return notes;
  }

  private void finish(List<Message> notes) {
    new PublicationLog(state).putBaseline(rules, store.run(), published, notes);
    new RunLog(state).countBaseline(store.run(), published.ids().count());
    state.commit();
  }

  /** Stores a page's record under one of its addresses. */
  private void copy(BaselineSite live, int page, int address, BaselineDates dates, int entry) {
    PageRecord record = requireNonNull(live.listing().store().row(page).record());
    Content content = requireNonNull(record.answer().content());
    SiteRules liveRules = live.listing().rules();
    int reading = rules.settings().reading(rules.site().root());
    // If both crawls read the page at the same address with the same settings, the crawl that
    // follows need not parse the same bytes again.
    boolean readAlike =
        page == address
            && content.reading() == reading
            && liveRules.site().root().equals(rules.site().root());
    boolean bothFolders =
        Stream.of(rules, liveRules)
            .allMatch(each -> each.settings().isOn(CrawlSettings.Key.FOLDER));
    // Links can be compared only where both sites lie under one path.
    boolean samePath = liveRules.site().root().path().equals(rules.site().root().path());
    Content own =
        new Content(
            samePath ? CrawlSettings.withViewOf(content.reading(), reading) : content.reading(),
            readAlike ? content.servedAs() : 0,
            content.mediaType(),
            null,
            null,
            content.headerDirectives(),
            content.isHtml() || bothFolders
                ? content.facts()
                : PageFacts.opaque(content.facts().fingerprint().byLengthAlone()),
            content.droppedIds(),
            content.parts(),
            0);
    put(
        ownId(live, address),
        new PageRecord(
            store.run(),
            record.checked(),
            Answer.page(own, record.answer().links().withTargets(id -> ownId(live, id))),
            History.first(dates.of(entry, record.history().lastmod())),
            null,
            readAlike ? record.freshness() : Freshness.NONE));
  }

  private void put(int id, PageRecord record) {
    store.put(new Row(id, store.url(id), record));
  }

  private int ownId(BaselineSite live, int id) {
    if (ownIds.get(id) == 0) {
      PageUrl url = live.listing().store().url(id);
      ownIds.set(id, store.intern(rules.site().counterpartOf(url, live.listing().site())));
    }
    return ownIds.get(id);
  }
}
