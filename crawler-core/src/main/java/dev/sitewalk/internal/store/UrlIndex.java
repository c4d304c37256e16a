package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** The seen set. It gives each URL the id by which all else refers to it. */
final class UrlIndex {
  /** The id cache's bound, in bytes. */
  private static final int CACHE_WEIGHT = 32 << 20;

  private static final int ENTRY_BYTES = 120;

  private final Database db;

  /**
   * The most recently used come last. One thread uses it, for which Caffeine costs twice as much.
   */
  private final Map<String, Integer> ids = new LinkedHashMap<>(1024, 0.75f, true);

  private int weight;
  private int lastId;

  UrlIndex(Database db) {
    this.db = db;
    reload();
  }

  /** Forgets what was cached, after rows were deleted or rolled back. */
  void reload() {
    ids.clear();
    weight = 0;
    lastId = (int) db.number("SELECT max(id) FROM url");
  }

  int find(PageUrl url) {
    Integer cached = ids.get(url.toString());
    if (cached != null) {
      return cached;
    }
    int id = (int) db.number("SELECT id FROM url WHERE text = ?", url.toString());
    if (id != 0) {
      cache(url.toString(), id);
    }
    return id;
  }

  int intern(PageUrl url) {
    int id = find(url);
    if (id == 0) {
      if (lastId == Links.MAX_ID) {
        throw new CrawlException(
            CrawlException.Kind.STATE_UNWRITABLE,
            "The state holds the most URLs that it can, ",
            Words.number(lastId),
            "; use ",
            Setting.FRESH,
            ".");
      }
      id = ++lastId;
      db.update("INSERT INTO url VALUES (?, ?)", id, url.toString());
      cache(url.toString(), id);
    }
    return id;
  }

  private void cache(String url, int id) {
    ids.put(url, id);
    weight += ENTRY_BYTES + url.length();
    for (Iterator<String> oldest = ids.keySet().iterator();
        weight > CACHE_WEIGHT;
        oldest.remove()) {
      weight -= ENTRY_BYTES + oldest.next().length();
    }
  }

  PageUrl url(int id) {
    return PageUrl.ofNormalised(
        requireNonNull(db.first("SELECT text FROM url WHERE id = ?", row -> row.getString(1), id)));
  }
}
