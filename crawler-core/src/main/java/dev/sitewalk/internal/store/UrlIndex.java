package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The seen set. It gives each URL the id by which all else refers to it. */
final class UrlIndex {
  /** The id cache's bound, in bytes. */
  private static final int CACHE_WEIGHT = 32 << 20;

  private static final int ENTRY_BYTES = 120;

  private static final int RECENT_URLS = 1 << 16;

  private final Database db;

  /**
   * The most recently used come last. One thread uses it, for which Caffeine costs twice as much.
   */
  private final Map<String, Integer> ids = new LinkedHashMap<>(1024, 0.75f, true);

  private int weight;
  private int lastId;

  /** Whether the cache holds every URL, so that one that it lacks is new. */
  private boolean whole;

  /** The URLs last seen, each at the low bits of its id. */
  private final @Nullable String[] recent = new String[RECENT_URLS];

  private final int[] recentIds = new int[RECENT_URLS];

  /** The URLs that this process has added, and has stored no visit of. */
  private final BitSet unvisited = new BitSet();

  UrlIndex(Database db) {
    this.db = db;
    reload();
  }

  /** Forgets what was cached, after rows were deleted or rolled back. */
  void reload() {
    ids.clear();
    weight = 0;
    Arrays.fill(recent, null);
    unvisited.clear();
    lastId = (int) db.number("SELECT max(id) FROM url");
    whole = lastId == 0;
  }

  int find(PageUrl url) {
    Integer cached = ids.get(url.toString());
    if (cached != null) {
      return cached;
    }
    int id = whole ? 0 : (int) db.number("SELECT id FROM url WHERE text = ?", url.toString());
    if (id != 0) {
      cache(url, id);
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
      unvisited.set(id);
      cache(url, id);
    }
    return id;
  }

  boolean isUnvisited(int id) {
    return unvisited.get(id);
  }

  /** Returns whether this is known to be the URL's first visit. */
  boolean noteVisit(int id) {
    boolean first = unvisited.get(id);
    unvisited.clear(id);
    return first;
  }

  /** A long URL is not kept, so that the memory is bounded. */
  private String remember(int id, String url) {

    recent[id & (RECENT_URLS - 1)] = url.length() <= ENTRY_BYTES ? url : null;
    recentIds[id & (RECENT_URLS - 1)] = id;
    return url;
  }

  private void cache(PageUrl url, int id) {
    remember(id, url.toString());
    ids.put(url.toString(), id);
    weight += ENTRY_BYTES + url.toString().length();
    for (Iterator<String> oldest = ids.keySet().iterator();
        weight > CACHE_WEIGHT;
        oldest.remove()) {
      whole = false;
      weight -= ENTRY_BYTES + oldest.next().length();
    }
  }

  PageUrl url(int id) {
    String known = recentIds[id & (RECENT_URLS - 1)] == id ? recent[id & (RECENT_URLS - 1)] : null;
    return PageUrl.ofNormalised(
        known != null
            ? known
            : remember(
                id,
                requireNonNull(
                    db.first("SELECT text FROM url WHERE id = ?", row -> row.getString(1), id))));
  }
}
