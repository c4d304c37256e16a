package dev.sitewalk.internal.store;

import dev.sitewalk.internal.url.PageUrl;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The addresses that a check asks for, each once, and their faults, in a temporary table. */
public final class CheckQueue {
  private final Database db;

  /** An address to ask for. */
  public record Item(long id, PageUrl url, boolean image) {}

  /** Why an address did not pass, and what that amounts to. */
  public record Flaw(Certainty certainty, String detail) {}

  /** How much a flaw says. */
  public enum Certainty {
    BROKEN,
    /** Broken, unless it is our own network that fails. */
    NO_SUCH_HOST,
    UNKNOWN
  }

  CheckQueue(Database db) {
    this.db = db;
    db.update(
        "CREATE TEMP TABLE IF NOT EXISTS to_check (url TEXT NOT NULL, image INTEGER NOT NULL, host TEXT NOT NULL, certainty TEXT, detail TEXT, UNIQUE (url, image))");
    db.update("CREATE INDEX IF NOT EXISTS temp.to_check_host ON to_check (host)");
    db.update("DELETE FROM to_check");
  }

  public void add(PageUrl url, boolean image) {
    db.update(
        "INSERT OR IGNORE INTO to_check VALUES (?, ?, ?, NULL, NULL)",
        url.toString(),
        image,
        url.authority());
  }

  public int size() {
    return (int) db.number("SELECT count(*) FROM to_check");
  }

  /** Returns the hosts, each with its port; the busiest first, since it takes the longest. */
  public List<String> hosts() {
    List<String> hosts = new ArrayList<>();
    db.forEach(
        "SELECT host FROM to_check GROUP BY host ORDER BY count(*) DESC",
        row -> hosts.add(row.getString(1)));
    return hosts;
  }

  /** Returns a host's next address after the one with this id, or null. */
  public @Nullable Item next(String host, long id) {
    return db.first(
        "SELECT rowid, url, image FROM to_check WHERE host = ? AND rowid > ? ORDER BY rowid LIMIT 1",
        row -> new Item(row.getLong(1), PageUrl.ofNormalised(row.getString(2)), row.getBoolean(3)),
        host,
        id);
  }

  public void setFlaw(Item item, Flaw flaw) {
    db.update(
        "UPDATE to_check SET certainty = ?, detail = ? WHERE rowid = ?",
        flaw.certainty().name(),
        flaw.detail(),
        item.id());
  }

  /** Returns null if the address passed, or was not asked for. */
  public @Nullable Flaw flaw(PageUrl url, boolean image) {
    return db.first(
        "SELECT certainty, detail FROM to_check WHERE url = ? AND image = ? AND certainty IS NOT NULL",
        row -> new Flaw(Certainty.valueOf(row.getString(1)), row.getString(2)),
        url.toString(),
        image);
  }
}
