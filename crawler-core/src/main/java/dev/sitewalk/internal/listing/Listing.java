package dev.sitewalk.internal.listing;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.graph.LinkFollower;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Trap;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.Change;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Summary;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A finished crawl's verdicts, with the stored facts behind them. */
public final class Listing {
  private final CrawlStore store;
  private final SiteRules rules;
  private final Verdicts verdicts;
  private final List<Trap> traps;
  private final List<String> seedWarnings;
  private final Instant finished;

  Listing(
      CrawlStore store,
      SiteRules rules,
      Verdicts verdicts,
      List<Trap> traps,
      List<String> seedWarnings,
      Instant finished) {
    this.seedWarnings = seedWarnings;
    this.finished = finished;
    this.store = store;
    this.rules = rules;
    this.verdicts = verdicts;
    this.traps = traps;
  }

  /** Returns the latest finished crawl in a store, or null if there is none. */
  public static @Nullable Listing load(CrawlStore store) {
    SiteRules rules = SiteRules.load(store);
    List<Trap> traps =
        store
            .get("traps")
            .lines()
            .map(line -> line.split("\t", -1))
            .map(field -> new Trap(field[0], field[1], field[2], Integer.parseInt(field[3])))
            .toList();
    return rules == null
        ? null
        : new Listing(
            store,
            rules,
            Verdicts.load(store),
            traps,
            List.of(),
            Instant.ofEpochSecond(store.getNumber("listing.finished")));
  }

  void save() {
    rules.save(store);
    store.set("listing.edition", new PublicationLog(store).next());
    store.set("listing.finished", finished.getEpochSecond());
    verdicts.save(store);
    store.set(
        "traps",
        traps.stream()
            .map(
                trap ->
                    String.join(
                        "\t",
                        trap.kind(),
                        trap.where(),
                        trap.advice(),
                        String.valueOf(trap.urls())))
            .collect(joining("\n")));
  }

  /** Returns when the crawl's last page was stored. */
  public Instant finished() {
    return finished;
  }

  public SeedFindings seedFindings() {
    return new SeedFindings(verdicts);
  }

  List<String> seedWarnings() {
    return seedWarnings;
  }

  public boolean isPublished() {
    return store.getNumber("listing.edition") < new PublicationLog(store).next();
  }

  /** Puts the scope's refusal of a URL that was never met into words. */
  public String explainRefusal(PageUrl url, Reason refusal) {
    return new Explanation(this, 0, url, null).cause(refusal);
  }

  public CrawlStore store() {
    return store;
  }

  public SiteRules rules() {
    return rules;
  }

  public Verdicts verdicts() {
    return verdicts;
  }

  public List<Trap> traps() {
    return traps;
  }

  /** Returns a URL's address as the sitemap would state it. */
  public String address(int id) {
    return rules.site().publicAddress(store.url(id));
  }

  public @Nullable Change change(int id) {
    if (verdicts.has(id, Mark.ADDED) || verdicts.has(id, Mark.REMOVED)) {
      return verdicts.isListed(id) ? Change.ADDED : Change.REMOVED;
    }
    return verdicts.isListed(id) && verdicts.has(id, Mark.CHANGED) ? Change.CHANGED : null;
  }

  /** Returns the page whose link leads to a URL, past any redirects between them, or 0. */
  public int holder(int id) {
    int holder = verdicts.referrer(id);
    for (int hop = 0;
        hop < LinkFollower.MAX_REDIRECTS
            && verdicts.reason(holder) == Reason.REDIRECT
            && verdicts.referrer(holder) != 0;
        hop++) {
      holder = verdicts.referrer(holder);
    }
    return holder;
  }

  public Page page(int id) {
    return page(store.row(id));
  }

  public Page page(Row row) {
    int id = row.id();
    // A record from an earlier run says nothing about a URL that this run did not visit.
    PageRecord record = verdicts.has(id, Mark.FETCHED) ? row.record() : null;
    PageRecord.Content content = record == null ? null : record.content();
    int status =
        record == null ? 0 : record.fault() != null ? record.fault().status() : record.status();
    int depth = verdicts.depth(id);
    int referrer = verdicts.referrer(id);
    return new Page(
        rules.site().publicAddress(row.url()),
        verdicts.reason(id),
        new Explanation(this, id, row.url(), record).text(),
        status == 0 ? null : status,
        depth < 0 ? null : depth,
        referrer == 0 ? null : address(referrer),
        content == null ? null : content.facts().title(),
        content == null ? null : content.history().date(),
        change(id));
  }

  /** Streams every URL met, in URL order. */
  public void forEachPage(Consumer<Page> action) {
    store.forEachByUrl(verdicts::isMet, row -> action.accept(page(row)));
  }

  public Summary summarise() {
    Map<Reason, Integer> reasons = new EnumMap<>(Reason.class);
    Map<Change, Integer> changes = new EnumMap<>(Change.class);
    verdicts
        .ids()
        .forEach(
            id -> {
              tally(reasons, verdicts.reason(id));
              tally(changes, change(id));
            });
    Map<Reason, Integer> leftOut = new LinkedHashMap<>();
    reasons.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEach(entry -> leftOut.put(entry.getKey(), entry.getValue()));
    return new Summary(
        (int) verdicts.ids().filter(verdicts::isListed).count(),
        Collections.unmodifiableMap(leftOut),
        (int) verdicts.ids(Mark.FAILING).count(),
        changes.getOrDefault(Change.ADDED, 0),
        changes.getOrDefault(Change.CHANGED, 0),
        changes.getOrDefault(Change.REMOVED, 0),
        new Warnings(this).warnings());
  }

  private static <T> void tally(Map<T, Integer> counts, @Nullable T key) {
    if (key != null) {
      counts.merge(key, 1, Integer::sum);
    }
  }
}
