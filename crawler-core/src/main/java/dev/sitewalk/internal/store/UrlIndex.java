package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;

/** The seen set. It gives each URL the id by which all else refers to it. */
final class UrlIndex {
  /** The id cache's bound, in bytes. */
  private static final int CACHE_WEIGHT = 32 << 20;

  private final Database db;
  private final Cache<String, Integer> ids =
      Caffeine.newBuilder()
          .maximumWeight(CACHE_WEIGHT)
          .<String, Integer>weigher((url, id) -> 160 + url.length())
          .executor(Runnable::run)
          .build();
  private int lastId;

  UrlIndex(Database db) {
    this.db = db;
    reload();
  }

  /** Forgets what was cached, after rows were deleted or rolled back. */
  void reload() {
    ids.invalidateAll();
    lastId = (int) db.number("SELECT max(id) FROM url");
  }

  int find(PageUrl url) {
    Integer cached = ids.getIfPresent(url.toString());
    if (cached != null) {
      return cached;
    }
    int id = (int) db.number("SELECT id FROM url WHERE text = ?", url.toString());
    if (id != 0) {
      ids.put(url.toString(), id);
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
      ids.put(url.toString(), id);
    }
    return id;
  }

  PageUrl url(int id) {
    return PageUrl.ofNormalised(
        requireNonNull(db.first("SELECT text FROM url WHERE id = ?", row -> row.getString(1), id)));
  }
}
