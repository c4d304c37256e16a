package dev.sitewalk.internal.insight;

import dev.sitewalk.compare.Coverage;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.UrlOrder;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.internal.url.UrlGlob;
import dev.sitewalk.result.Change;
import dev.sitewalk.result.Inlink;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.result.PageFilter;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Summary;
import dev.sitewalk.text.Message;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A run's URLs: counted, filtered, and with the links that lead to them. */
public record PageQueries(Listing listing) {
  private static final int URLS_OF_A_LARGE_SITE = 100_000;

  public Map<Reason, Integer> leftOut() {
    Verdicts verdicts = listing.verdicts();
    Map<Reason, Integer> reasons = new EnumMap<>(Reason.class);
    verdicts
        .ids()
        .filter(id -> !verdicts.isListed(id))
        .forEach(id -> reasons.merge(verdicts.reason(id), 1, Integer::sum));
    Map<Reason, Integer> leftOut = new LinkedHashMap<>();
    reasons.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEach(entry -> leftOut.put(entry.getKey(), entry.getValue()));
    return Collections.unmodifiableMap(leftOut);
  }

  public Summary summary() {
    Verdicts verdicts = listing.verdicts();
    return new Summary(
        (int) verdicts.listed().count(),
        leftOut(),
        (int) verdicts.ids(Mark.FAILING).count(),
        listing.count(Change.ADDED),
        listing.count(Change.CHANGED),
        listing.count(Change.REMOVED),
        new Findings(listing).warnings().stream().map(Message::toString).toList());
  }

  public List<PageDetails> pages(PageFilter filter) {
    return pages(wanted(filter));
  }

  public List<PageDetails> matching(UrlGlob pattern) {
    BitSet found = new BitSet();
    listing
        .store()
        .forEachUrl(
            id -> listing.verdicts().reason(id) != Reason.OUT_OF_SCOPE,
            (url, id) -> found.set(id, pattern.matches(url)));
    return pages(found::get);
  }

  List<PageDetails> pages(IntPredicate wanted) {
    BitSet ids = new BitSet();
    listing.verdicts().ids().filter(wanted).forEach(ids::set);
    UrlOrder order = listing.store().inUrlOrder(ids);
    return new LazyList<>(ids.cardinality(), index -> listing.details(order.get(index)));
  }

  public void forEach(PageFilter filter, Consumer<PageDetails> action) {
    listing.store().forEachByUrl(wanted(filter), row -> action.accept(listing.details(row)));
  }

  /** In the order of their sources' addresses. */
  public List<Inlink> inlinks(int id) {
    return LazyList.ofIds(
        listing.inlinkCounts().get(id),
        each ->
            listing
                .store()
                .inlinks()
                .forEach(id, (source, followed) -> each.accept(followed ? source : -source)),
        source -> new Inlink(listing.address(Math.abs(source)), source > 0));
  }

  /** Counts the listed pages at each depth, as {@link Coverage#depths} does. */
  public List<Integer> depths() {
    int[] depths = new int[Coverage.DEEPEST + 1];
    listing
        .verdicts()
        .listed()
        .map(listing.verdicts()::depth)
        .filter(depth -> depth >= 0)
        .forEach(depth -> depths[Math.min(depth, Coverage.DEEPEST)]++);
    return IntStream.of(depths).boxed().toList();
  }

  private IntPredicate wanted(PageFilter filter) {
    Verdicts verdicts = listing.verdicts();
    BitSet found = filter.search().isBlank() ? null : withTitles(filter.search().strip());
    return id -> {
      Reason reason = verdicts.reason(id);
      return (reason == null
              ? filter.listed() && verdicts.isListed(id)
              : filter.reasons().contains(reason))
          && (filter.change() == null || listing.change(id) == filter.change())
          && (found == null || found.get(id));
    };
  }

  /** Titles are not indexed, so a large site's are read only if no address has the text. */
  private BitSet withTitles(String typed) {
    BitSet found = search(typed);
    if (found.isEmpty() || listing.verdicts().ids().count() <= URLS_OF_A_LARGE_SITE) {
      String lower = typed.toLowerCase(Locale.ROOT);
      listing
          .store()
          .forEachByUrl(
              id -> listing.verdicts().has(id, Mark.FETCHED),
              row -> {
                Content content = row.content();
                String title = content == null ? null : content.facts().title();
                if (title != null && title.toLowerCase(Locale.ROOT).contains(lower)) {
                  found.set(row.id());
                }
              });
    }
    return found;
  }

  /** SQLite knows the letter case of ASCII alone, so other letters are tried in lower case too. */
  private BitSet search(String typed) {
    BitSet found = listing.store().search(asStored(typed));
    String lower = asStored(typed.toLowerCase(Locale.ROOT));
    if (!lower.equalsIgnoreCase(asStored(typed))) {
      found.or(listing.store().search(lower));
    }
    // Words are joined in an address.
    for (String joint : typed.strip().contains(" ") ? List.of("-", "_") : List.<String>of()) {
      found.or(search(typed.strip().replace(" ", joint)));
    }
    return found;
  }

  private String asStored(String search) {
    Site site = listing.site();
    boolean named =
        SameSite.startsWithName(site.publicRoot(), search)
            || SameSite.startsWithName(site.root(), search);
    PageUrl whole = PageUrl.parse(named ? "http://" + search : search);
    String text =
        whole != null
            ? site.ownAddress(whole).toString()
            : Escapes.normalise(search.replaceFirst("(?<=.)#.*", ""));
    return text.length() > 1 && text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
  }
}
