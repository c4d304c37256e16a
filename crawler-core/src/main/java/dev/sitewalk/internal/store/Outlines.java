package dev.sitewalk.internal.store;

import dev.sitewalk.internal.page.Outline;
import dev.sitewalk.result.Place;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The table of outlines. A menu that many pages have is stored once, as an outline of its own, and
 * their links refer to it. Its key is even, where a page's is odd. A page that has one begins with
 * a zero byte and that key.
 */
final class Outlines {
  private static final int LINKS_OF_A_MENU = 20;
  private static final int HEADER = 1 + Long.BYTES;

  private final Database db;
  private Menu menu = new Menu(0, List.of());

  /** Links as they are written. Where each leads is stored with the page. */
  private record Menu(long key, List<Outline.Anchor> links, Map<String, Integer> places) {
    Menu(long key, List<Outline.Anchor> links) {
      this(key, links, new HashMap<>());
      for (int at = 0; at < links.size(); at++) {
        places.putIfAbsent(links.get(at).href(), at);
      }
    }

    /** Returns -1 for a link that it lacks. */
    int placeOf(Outline.Anchor link) {
      int at = places.getOrDefault(link.href(), -1);
      return at >= 0 && links.get(at).equals(link.leadingTo(Outline.Anchor.SELF)) ? at : -1;
    }
  }

  Outlines(Database db) {
    this.db = db;
  }

  /** Stores an outline, unless the same is stored already, and returns its key. */
  long put(Outline outline) {
    long key = outline.hash() | 1;
    if (!has(key)) {
      int[] places = placesInMenu(outline.anchors());
      byte[] packed = OutlineCodec.compress(OutlineCodec.encode(outline, places));
      boolean shares = IntStream.of(places).anyMatch(place -> place >= 0);
      insert(
          key,
          shares
              ? ByteBuffer.allocate(HEADER + packed.length)
                  .put((byte) 0)
                  .putLong(menu.key)
                  .put(packed)
                  .array()
              : packed);
    }
    return key;
  }

  Outline get(long key) {
    byte[] data = db.first("SELECT data FROM outline WHERE key = ?", row -> row.getBytes(1), key);
    if (data == null || data.length <= HEADER) {
      return Outline.NONE;
    }
    long menuKey = data[0] == 0 ? ByteBuffer.wrap(data).getLong(1) : 0;
    if (menuKey != 0 && menuKey != menu.key) {
      menu = new Menu(menuKey, get(menuKey).anchors());
    }
    return OutlineCodec.decode(
        db.open(
            OutlineCodec.expand(
                menuKey == 0 ? data : Arrays.copyOfRange(data, HEADER, data.length))),
        menu.links);
  }

  /** Deletes those that no answer has, and then the menus that no outline has. */
  static void deleteUnused(Database db) {
    db.update(
        "DELETE FROM outline WHERE key & 1 AND key NOT IN (SELECT outline FROM answer WHERE outline IS NOT NULL)");
    db.update(
        "DELETE FROM outline WHERE NOT key & 1 AND printf('00%016X', key) NOT IN (SELECT hex(substr(data, 1, 9)) FROM outline WHERE key & 1)");
  }

  /** The last menu serves for as long as it has half of a page's links outside its content. */
  private int[] placesInMenu(List<Outline.Anchor> links) {
    int[] places = new int[links.size()];
    int found = 0;
    int outside = 0;
    for (int at = 0; at < places.length; at++) {
      places[at] = menu.placeOf(links.get(at));
      found += places[at] < 0 ? 0 : 1;
      outside += links.get(at).place() == Place.CONTENT ? 0 : 1;
    }
    // A rollback or a pruning may have taken the menu away.
    if ((outside < LINKS_OF_A_MENU || 2 * found >= outside) && (found == 0 || has(menu.key))) {
      return places;
    }
    Outline own =
        new Outline(
            links.stream()
                .filter(link -> link.place() != Place.CONTENT)
                .map(link -> link.leadingTo(Outline.Anchor.SELF))
                .toList(),
            List.of(),
            List.of());
    menu = new Menu((own.hash() | 2) & ~1L, own.anchors());
    if (!has(menu.key)) {
      insert(menu.key, OutlineCodec.compress(OutlineCodec.encode(own, new int[0])));
    }
    return links.stream().mapToInt(menu::placeOf).toArray();
  }

  private boolean has(long key) {
    return db.number("SELECT 1 FROM outline WHERE key = ?", key) != 0;
  }

  private void insert(long key, byte[] data) {
    db.update("INSERT INTO outline VALUES (?, ?)", key, data);
  }
}
