package dev.sitewalk.internal.store;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** All that is remembered of one site: an open state file. For one thread. */
public final class SiteState implements AutoCloseable {
  private final Database db;
  private final UrlIndex urls;

  private SiteState(Database db) {
    this.db = db;
    this.urls = new UrlIndex(db);
  }

  /** Opens state that is gone once closed. */
  public static SiteState temporary() {
    return new SiteState(Database.openTemporary());
  }

  /** Opens a file as it stands at this moment, even while a run writes it. */
  public static SiteState read(Path database) {
    return new SiteState(Database.openForReading(database));
  }

  /** Opens a file whose lock is held, creating it if need be. */
  public static SiteState write(StateFile file) {
    return new SiteState(file.open());
  }

  /**
   * Returns the old tables if the file is in format 1. Until it is upgraded, nothing else here
   * works.
   */
  public @Nullable Format1 format1() {
    return new StateFormat(db).number() == 1 ? new Format1(db) : null;
  }

  /** Returns the URLs and records as they stand in a run. */
  public CrawlStore asOf(int run) {
    return new CrawlStore(db, urls, run);
  }

  public Bucket bucket(String kind, Object name) {
    return new Bucket(db, kind + "/" + name);
  }

  /** Returns the names of the buckets of one kind. */
  public List<String> buckets(String kind) {
    List<String> names = new ArrayList<>();
    db.forEach(
        "SELECT DISTINCT bucket FROM property WHERE bucket > ?1 || '/' AND bucket < ?1 || '0'",
        row -> names.add(row.getString(1).substring(kind.length() + 1)),
        kind);
    return names;
  }

  public long urlCount() {
    return db.number("SELECT count(*) FROM url");
  }

  /** Takes back all that a run has stored of pages. */
  public void deleteVisits(int run) {
    db.update("DELETE FROM visit WHERE run = ?", run);
    deleteUnusedAnswers();
  }

  /**
   * Deletes all that is not to be kept.
   *
   * @param runs those whose views must stay as they are
   * @param pages the URLs whose records stay
   */
  public void retain(SortedSet<Integer> runs, IntPredicate pages, IntPredicate keptUrls) {
    int after = -1;
    for (int run : runs) {
      db.update(
          "DELETE FROM visit WHERE run > ?1 AND run < ?2 AND EXISTS (SELECT 1 FROM visit later WHERE later.url = visit.url AND later.run > visit.run AND later.run <= ?2)",
          after,
          run);
      after = run;
    }
    deleteUnless("visit", "url", pages);
    deleteUnusedAnswers();
    deleteUnless("url", "id", keptUrls);
    urls.reload();
  }

  public void commit() {
    db.commit();
  }

  /** Drops what was not committed. */
  public void rollBack() {
    db.rollBack();
    urls.reload();
  }

  /** Closes the file. What was not committed is dropped. */
  @Override
  public void close() {
    db.close();
  }

  private void deleteUnusedAnswers() {
    db.update(
        "DELETE FROM answer WHERE NOT EXISTS (SELECT 1 FROM visit WHERE visit.url = answer.url AND visit.answer = answer.id)");
    Outlines.deleteUnused(db);
  }

  private void deleteUnless(String table, String column, IntPredicate kept) {
    BitSet unwanted = new BitSet();
    db.forEach(
        "SELECT " + column + " FROM " + table,
        row -> {
          int id = row.getInt(1);
          unwanted.set(id, !kept.test(id));
        });
    unwanted.stream()
        .forEach(id -> db.update("DELETE FROM " + table + " WHERE " + column + " = ?", id));
  }
}
