package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What is known of each page: its stored row, its address, its judgement and when it came. */
final class KnownPages {
  private static final int CACHED_ROWS = 32;

  /** A URL is looked at when it is taken, and again once the crawl has fetched it. */
  private static final int CACHED_ADDRESSES = 4 * 256;

  final CrawlStore store;
  private final Map<Integer, Row> rows = new LinkedHashMap<>(2 * CACHED_ROWS, 0.75f, true);
  private final @Nullable UrlParts[] addresses = new UrlParts[CACHED_ADDRESSES];
  private final int[] addressIds = new int[CACHED_ADDRESSES];
  private final IntColumn originals = new IntColumn();
  private final IntColumn judgements = new IntColumn();

  /** The judged pages in the order in which they came, and each one's place in that from 1. */
  private final IntColumn order = new IntColumn();

  private final IntColumn places = new IntColumn();
  private int count;

  KnownPages(CrawlStore store) {
    this.store = store;
  }

  /** For a page that has been visited. */
  Row row(int id) {
    Row row = rows.computeIfAbsent(id, store::row);
    if (rows.size() > CACHED_ROWS) {
      rows.remove(rows.keySet().iterator().next());
    }
    return row;
  }

  UrlParts url(int id) {
    return url(id, store::url);
  }

  /** Spares the store a query, since the row has its URL. */
  UrlParts url(Row row) {
    return url(row.id(), id -> row.url());
  }

  private UrlParts url(int id, IntFunction<PageUrl> source) {
    int slot = id % CACHED_ADDRESSES;
    UrlParts parts = addresses[slot];
    if (parts == null || addressIds[slot] != id) {
      parts = UrlParts.of(source.apply(id));
      addresses[slot] = parts;
      addressIds[slot] = id;
    }
    return parts;
  }

  /** A page that has not been judged says nothing of its kind. */
  Judgement judged(int id) {
    int bits = judgements.get(id);
    return new Judgement(
        Contribution.ALL.get(bits >> 3), originals.get(id), bits & 3, (bits & 4) != 0);
  }

  void set(int id, Judgement page) {
    int code = Contribution.ALL.indexOf(page.contribution());
    judgements.set(id, code << 3 | (page.mostlyCopied() ? 4 : 0) | page.filters());
    originals.set(id, page.original());
  }

  int originalIfCopy(int id) {
    return judged(id).isCopy() ? originals.get(id) : id;
  }

  /** Takes note that a page is judged for the first time. */
  void add(int id) {
    order.set(++count, id);
    places.set(id, count);
  }

  IntStream inOrder() {
    return IntStream.rangeClosed(1, count).map(order::get);
  }

  boolean cameBefore(int one, int other) {
    return places.get(one) < places.get(other);
  }

  boolean has(int id) {
    return places.get(id) != 0;
  }
}
