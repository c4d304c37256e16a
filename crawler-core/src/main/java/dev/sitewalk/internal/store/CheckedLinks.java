package dev.sitewalk.internal.store;

import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one run's checks found wrong: a row for each address and each page that holds it. */
public final class CheckedLinks {
  private final Database db;
  private final int run;

  /** A page's link to, or image at, an address that did not pass. */
  public record Holder(int source, String href, String text, Place place) {}

  /**
   * An address that did not pass.
   *
   * @param places where its holders have it
   */
  public record Target(String url, String detail, int holders, Set<Place> places) {}

  CheckedLinks(Database db, int run) {
    this.db = db;
    this.run = run;
  }

  /** Of a page's links to one address, the first counts. */
  public void add(Finding.Kind kind, String url, String detail, Holder holder) {
    db.update(
        "INSERT OR IGNORE INTO checked_link VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        run,
        kind.name(),
        url,
        holder.source(),
        holder.href(),
        holder.text(),
        holder.place().name(),
        detail);
  }

  public boolean has(Finding.Kind kind, String url) {
    return db.number(
            "SELECT 1 FROM checked_link WHERE run = ? AND kind = ? AND url = ?",
            run,
            kind.name(),
            url)
        != 0;
  }

  public int count(Finding.Kind kind) {
    return (int)
        db.number(
            "SELECT count(DISTINCT url) FROM checked_link WHERE run = ? AND kind = ?",
            run,
            kind.name());
  }

  /** Returns a stretch of the addresses, the most linked first. */
  public List<Target> targets(Finding.Kind kind, int from, int count) {
    List<Target> targets = new ArrayList<>();
    db.forEach(
        "SELECT url, min(detail), count(*), group_concat(DISTINCT place) FROM checked_link WHERE run = ? AND kind = ? GROUP BY url ORDER BY count(*) DESC, url LIMIT ? OFFSET ?",
        row ->
            targets.add(
                new Target(
                    row.getString(1),
                    row.getString(2),
                    row.getInt(3),
                    Stream.of(row.getString(4).split(",", -1))
                        .map(Place::valueOf)
                        .collect(Collectors.toSet()))),
        run,
        kind.name(),
        count,
        from);
    return targets;
  }

  /** Returns a stretch of an address's holders, in the order of their own addresses. */
  public List<Holder> holders(Finding.Kind kind, String url, int from, int count) {
    List<Holder> holders = new ArrayList<>();
    db.forEach(
        "SELECT source, href, c.text, place FROM checked_link c JOIN url u ON u.id = source WHERE run = ? AND kind = ? AND c.url = ? ORDER BY u.text LIMIT ? OFFSET ?",
        row ->
            holders.add(
                new Holder(
                    row.getInt(1),
                    row.getString(2),
                    row.getString(3),
                    Place.valueOf(row.getString(4)))),
        run,
        kind.name(),
        url,
        count,
        from);
    return holders;
  }

  public void delete() {
    db.update("DELETE FROM checked_link WHERE run = ?", run);
  }
}
