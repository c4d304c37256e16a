package dev.sitewalk.internal.store;

import dev.sitewalk.result.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The findings of one audited run, by kind and address, and how each compares with the last. */
public final class FindingTable {
  private final Database db;
  private final int run;

  FindingTable(Database db, int run) {
    this.db = db;
    this.run = run;
  }

  /** Leaves a finding that is there already as it is. */
  public void add(Finding.Kind kind, String url, Finding.Status status) {
    db.update(
        "INSERT OR IGNORE INTO finding VALUES (?, ?, ?, ?)", run, kind.name(), url, status.name());
  }

  /** Returns null if there is no such finding. */
  public Finding.@Nullable Status status(Finding.Kind kind, String url) {
    return db.first(
        "SELECT status FROM finding WHERE run = ? AND kind = ? AND url = ?",
        row -> Finding.Status.valueOf(row.getString(1)),
        run,
        kind.name(),
        url);
  }

  public int count(Finding.Kind kind, Finding.Status status) {
    return (int)
        db.number(
            "SELECT count(*) FROM finding WHERE run = ? AND kind = ? AND status = ?",
            run,
            kind.name(),
            status.name());
  }

  /** Returns some addresses in order, from the first after this one. */
  private List<String> after(String url, Finding.Kind kind, Finding.Status status) {
    List<String> urls = new ArrayList<>();
    db.forEach(
        "SELECT url FROM finding WHERE run = ? AND kind = ? AND url > ? AND status = ? ORDER BY url LIMIT 1000",
        row -> urls.add(row.getString(1)),
        run,
        kind.name(),
        url,
        status.name());
    return urls;
  }

  /** Streams the addresses in order. The table may be written meanwhile. */
  public Stream<String> urls(Finding.Kind kind, Finding.Status status) {
    return Stream.iterate(
            after("", kind, status),
            urls -> !urls.isEmpty(),
            urls -> after(urls.get(urls.size() - 1), kind, status))
        .flatMap(List::stream);
  }

  public void delete() {
    db.update("DELETE FROM finding WHERE run = ?", run);
  }
}
