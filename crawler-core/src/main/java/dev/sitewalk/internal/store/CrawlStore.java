package dev.sitewalk.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.page.Link;
import dev.sitewalk.internal.page.Outline;
import dev.sitewalk.internal.url.PageUrl;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/**
 * A site's URLs and records as they stand in one run: for each URL, the visit of that run or else
 * of the latest before it. A run writes only visits of its own, so the view of an earlier run never
 * changes. For one thread.
 */
public final class CrawlStore {
  private static final String LATEST_RUN =
      "(SELECT max(run) FROM visit WHERE visit.url = u.id AND run <= ?)";

  /** CROSS JOIN has SQLite follow the index of URLs, so that it need not sort. */
  private static final String URLS_WITH_VISITS =
      "url u CROSS JOIN visit v ON v.url = u.id AND v.run = " + LATEST_RUN;

  private static final String ROWS =
      "SELECT u.id, u.text, v.run, v.record, a.record FROM url u LEFT JOIN visit v ON v.url = u.id AND v.run = "
          + LATEST_RUN
          + " LEFT JOIN answer a ON a.id = v.answer";

  private final Database db;
  private final UrlIndex urls;
  private final Outlines outlines;
  private final int run;

  CrawlStore(Database db, UrlIndex urls, int run) {
    this.db = db;
    this.urls = urls;
    this.outlines = new Outlines(db);
    this.run = run;
  }

  public int run() {
    return run;
  }

  /** Returns the URL's id, or 0 if it was never met. */
  public int find(PageUrl url) {
    return urls.find(url);
  }

  /** Returns the URL's id, giving it one if it is new. */
  public int intern(PageUrl url) {
    return urls.intern(url);
  }

  public Links intern(List<Link> links) {
    int[] packed = new int[links.size()];
    for (int i = 0; i < packed.length; i++) {
      packed[i] = Links.pack(intern(links.get(i).target()), links.get(i).kind());
    }
    return new Links(packed);
  }

  public PageUrl url(int id) {
    return urls.url(id);
  }

  public Row row(int id) {
    return urls.isUnvisited(id)
        ? new Row(id, url(id), null)
        : requireNonNull(db.first(ROWS + " WHERE u.id = ?", row -> row(id, row), run, id));
  }

  /** Stores a visit. An answer that is the same as last time is not written again. */
  public void put(Row row) {
    PageRecord record = requireNonNull(row.record());
    byte[] encoded = RecordCodec.encodeAnswer(record.answer());
    long answer =
        urls.noteVisit(row.id())
            ? 0
            : db.number(
                "SELECT answer FROM visit v JOIN answer a ON a.id = v.answer WHERE v.url = ? AND a.record = ?",
                row.id(),
                encoded);
    if (answer == 0) {
      Content content = row.content();
      answer = db.newId("answer");
      db.insertLater(
          "INSERT INTO answer",
          answer,
          row.id(),
          content == null ? null : content.duplicateKey(row.url()),
          content == null ? null : content.copyKey(),
          content == null || content.outline() == 0 ? null : Long.valueOf(content.outline()),
          encoded);
    }
    db.insertLater(
        "INSERT OR REPLACE INTO visit",
        row.id(),
        record.run(),
        answer,
        RecordCodec.encodeVisit(record));
  }

  /** Stores an outline, unless the same is stored already, and returns its key. */
  public long put(Outline outline) {
    return outlines.put(outline);
  }

  /** Returns an empty outline for a page that no audit has read. */
  public Outline outline(Row page) {
    Content content = page.content();
    return content == null || content.outline() == 0
        ? Outline.NONE
        : outlines.get(content.outline());
  }

  /** Takes back this run's visit of a URL. */
  public void remove(int id) {
    db.update("DELETE FROM visit WHERE url = ? AND run = ?", id, run);
  }

  /**
   * Returns the URLs that have given this run another answer than they gave before, or their first.
   */
  public BitSet newAnswers() {
    BitSet ids = new BitSet();
    db.forEach(
        "SELECT url FROM visit v WHERE run = ?1 AND answer IS NOT (SELECT answer FROM visit WHERE url = v.url AND run < ?1 ORDER BY run DESC LIMIT 1)",
        row -> ids.set(row.getInt(1)),
        run);
    return ids;
  }

  /** Returns the view from before this run. */
  public CrawlStore before() {
    return new CrawlStore(db, urls, run - 1);
  }

  /** Streams the wanted rows in URL order. */
  public void forEachByUrl(IntPredicate wanted, Consumer<Row> action) {
    db.forEach(
        ROWS + " ORDER BY u.text",
        row -> {
          int id = row.getInt(1);
          if (wanted.test(id)) {
            action.accept(row(id, row));
          }
        },
        run);
  }

  /** Hears of a visited URL. */
  public interface HistoryVisitor {
    void visit(int id, PageUrl url, History history);
  }

  /** Like {@link #forEachByUrl}, but faster, since it reads no answers. */
  public void forEachHistory(IntPredicate wanted, HistoryVisitor visitor) {
    db.forEach(
        "SELECT u.id, u.text, v.record FROM " + URLS_WITH_VISITS + " ORDER BY u.text",
        row -> {
          int id = row.getInt(1);
          if (wanted.test(id)) {
            visitor.visit(id, urlIn(row), RecordCodec.historyOfVisit(db.open(row.getBytes(3))));
          }
        },
        run);
  }

  /** Like {@link #forEachHistory}, for the links of the wanted URLs. */
  public void forEachOutlinks(IntPredicate wanted, ObjIntConsumer<Outlinks> action) {
    db.forEach(
        "SELECT u.id, a.record FROM "
            + URLS_WITH_VISITS
            + " CROSS JOIN answer a ON a.id = v.answer ORDER BY u.text",
        row -> {
          int id = row.getInt(1);
          if (wanted.test(id)) {
            action.accept(RecordCodec.outlinksOfAnswer(db.open(row.getBytes(2))), id);
          }
        },
        run);
  }

  /** Streams every id in URL order, from the index alone. */
  public void forEachIdByUrl(IntConsumer action) {
    db.forEach("SELECT id FROM url ORDER BY text", row -> action.accept(row.getInt(1)));
  }

  public UrlOrder inUrlOrder(BitSet ids) {
    return new UrlOrder(db, ids);
  }

  /** Returns the URLs that hold some ASCII text, in any letter case. */
  public BitSet search(String text) {
    BitSet found = new BitSet();
    db.forEach(
        "SELECT id >> 5, sum(1 << (id & 31)) FROM url WHERE text LIKE ? ESCAPE '\\' GROUP BY 1",
        row -> {
          int first = row.getInt(1) << 5;
          BitSet.valueOf(new long[] {row.getLong(2)}).stream()
              .forEach(bit -> found.set(first + bit));
        },
        "%" + text.replaceAll("[%_\\\\]", "\\\\$0") + "%");
    return found;
  }

  /**
   * Streams each group of HTML pages that share their bytes and their URL's spelling, the shortest
   * URL first.
   */
  public void forEachDuplicate(Consumer<List<Integer>> action) {
    forEachSharing("duplicate_key", action);
  }

  /** The same for the pages that share their blocks with another, whatever their URLs. */
  public void forEachCopy(Consumer<List<Integer>> action) {
    forEachSharing("copy_key", action);
  }

  private void forEachSharing(String key, Consumer<List<Integer>> action) {
    db.forEach(
        ("SELECT group_concat(u.id ORDER BY length(text), text) FROM answer a JOIN url u ON u.id = a.url JOIN visit v ON v.url = u.id AND v.answer = a.id AND v.run = "
                + LATEST_RUN
                + " WHERE $key IN (SELECT $key FROM answer WHERE $key IS NOT NULL GROUP BY $key HAVING min(url) < max(url)) GROUP BY $key")
            .replace("$key", key),
        row ->
            action.accept(
                Stream.of(row.getString(1).split(",", -1)).map(Integer::valueOf).toList()),
        run);
  }

  /** Streams the wanted URLs in order, from the index alone. */
  public void forEachUrl(IntPredicate wanted, ObjIntConsumer<PageUrl> action) {
    db.forEach(
        "SELECT id, text FROM url ORDER BY text",
        row -> {
          int id = row.getInt(1);
          if (wanted.test(id)) {
            action.accept(urlIn(row), id);
          }
        });
  }

  /** Returns the URLs that have a record. */
  public BitSet visited() {
    BitSet ids = new BitSet();
    db.forEach("SELECT DISTINCT url FROM visit WHERE run <= ?", row -> ids.set(row.getInt(1)), run);
    return ids;
  }

  public InlinkIndex inlinks() {
    return new InlinkIndex(db, run);
  }

  public FindingTable findings() {
    return new FindingTable(db, run);
  }

  public CheckedLinks checkedLinks() {
    return new CheckedLinks(db, run);
  }

  public CheckQueue newCheckQueue() {
    return new CheckQueue(db);
  }

  public DistinctCounter newDistinctCounter() {
    return new DistinctCounter(db);
  }

  public IdDeque newDeque() {
    return new IdDeque(db);
  }

  private Row row(int id, ResultSet row) throws SQLException {
    byte[] visit = row.getBytes(4);
    return new Row(
        id,
        urlIn(row),
        visit == null
            ? null
            : RecordCodec.decodeVisit(
                row.getInt(3), db.open(visit), RecordCodec.decodeAnswer(db.open(row.getBytes(5)))));
  }

  /** The driver hands bytes over faster than text. */
  private static PageUrl urlIn(ResultSet row) throws SQLException {
    return PageUrl.ofNormalised(new String(row.getBytes(2), UTF_8));
  }
}
