package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The stored rows and the addresses that were last asked for. */
final class RecentRows {
  private static final int ROWS = 32;

  /** A URL is looked at when it is taken, and again once the crawl has fetched it. */
  private static final int ADDRESSES = 4 * 256;

  private final CrawlStore store;
  private final Map<Integer, Row> rows = new LinkedHashMap<>(2 * ROWS, 0.75f, true);
  private final @Nullable UrlParts[] addresses = new UrlParts[ADDRESSES];
  private final int[] addressIds = new int[ADDRESSES];

  RecentRows(CrawlStore store) {
    this.store = store;
  }

  /** For a page that has been visited. */
  Row get(int id) {
    Row row = rows.computeIfAbsent(id, store::row);
    if (rows.size() > ROWS) {
      rows.remove(rows.keySet().iterator().next());
    }
    return row;
  }

  PageDigest digest(int id) {
    return get(id).digest();
  }

  UrlParts parts(int id) {
    return parts(id, store::url);
  }

  UrlParts parts(Row row) {
    return parts(row.id(), id -> row.url());
  }

  private UrlParts parts(int id, IntFunction<PageUrl> url) {
    int slot = id % ADDRESSES;
    UrlParts parts = addresses[slot];
    if (parts == null || addressIds[slot] != id) {
      parts = UrlParts.of(url.apply(id));
      addresses[slot] = parts;
      addressIds[slot] = id;
    }
    return parts;
  }
}
