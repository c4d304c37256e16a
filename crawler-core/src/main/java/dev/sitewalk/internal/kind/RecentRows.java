package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import java.util.LinkedHashMap;
import java.util.Map;

/** The stored rows that were last asked for. A page's links are taken one after the other. */
final class RecentRows {
  private static final int MOST = 32;

  private final CrawlStore store;
  private final Map<Integer, Row> rows = new LinkedHashMap<>(2 * MOST, 0.75f, true);

  RecentRows(CrawlStore store) {
    this.store = store;
  }

  /** For a page that has been visited. */
  Row get(int id) {
    Row row = rows.computeIfAbsent(id, store::row);
    if (rows.size() > MOST) {
      rows.remove(rows.keySet().iterator().next());
    }
    return row;
  }

  PageDigest digest(int id) {
    return Arrival.digestOf(get(id));
  }

  UrlParts parts(int id) {
    return UrlParts.of(get(id).url());
  }
}
