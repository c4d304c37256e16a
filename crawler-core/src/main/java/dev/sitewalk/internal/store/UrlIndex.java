package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.BitSet;

/** The seen set. It gives each URL the id by which all else refers to it. */
final class UrlIndex {
  /** So much goes into one cache. There are two, and the older is dropped to make room. */
  private static final int CACHE_BYTES = 8_000_000;

  private final Database db;
  private UrlCache young = new UrlCache();
  private UrlCache old = new UrlCache();
  private int lastId;

  /** Whether the caches hold every URL, so that one that they lack is new. */
  private boolean whole;

  /** The URLs that this process has added, and has stored no visit of. */
  private final BitSet unvisited = new BitSet();

  UrlIndex(Database db) {
    this.db = db;
    reload();
  }

  /** Forgets what was cached, after rows were deleted or rolled back. */
  void reload() {
    young = new UrlCache();
    old = new UrlCache();
    unvisited.clear();
    lastId = (int) db.number("SELECT max(id) FROM url");
    whole = lastId == 0;
  }

  int find(PageUrl url) {
    String text = url.toString();
    int id = young.idOf(text);
    if (id != 0) {
      return id;
    }
    id = old.idOf(text);
    if (id == 0 && !whole) {
      id = (int) db.number("SELECT id FROM url WHERE text = ?", text);
    }
    if (id != 0) {
      cache(id, text);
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
      db.insertLater("INSERT INTO url", id, url.toString());
      unvisited.set(id);
      cache(id, url.toString());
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

  PageUrl url(int id) {
    String text = young.urlOf(id);
    if (text == null) {
      text = old.urlOf(id);
    }
    if (text == null) {
      text =
          requireNonNull(
              db.first("SELECT text FROM url WHERE id = ?", row -> row.getString(1), id));
      cache(id, text);
    }
    return PageUrl.ofNormalised(text);
  }

  private void cache(int id, String url) {
    if (young.bytes() + url.length() > CACHE_BYTES) {
      whole &= old.isEmpty();
      old = young;
      young = new UrlCache();
    }
    young.add(id, url);
  }
}
