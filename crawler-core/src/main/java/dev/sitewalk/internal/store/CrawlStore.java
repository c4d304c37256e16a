package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sitewalk.internal.page.Link;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * All that is remembered of one site. The {@code url} table is the seen set, and gives each URL the
 * id by which all else refers to it. For one thread.
 */
public final class CrawlStore implements AutoCloseable {
  /** The id cache's bound, in bytes. */
  private static final int CACHE_WEIGHT = 32 << 20;

  private static final String ROWS = "SELECT id, text, record FROM url LEFT JOIN page USING (id)";

  private final Database db;
  private final @Nullable StateFile file;
  private final Cache<String, Integer> ids =
      Caffeine.newBuilder()
          .maximumWeight(CACHE_WEIGHT)
          .<String, Integer>weigher((url, id) -> 160 + url.length())
          .executor(Runnable::run)
          .build();
  private int lastId;
  private boolean undo;

  private CrawlStore(Database db, @Nullable StateFile file) {
    this.db = db;
    this.file = file;
    this.lastId = (int) db.number("SELECT max(id) FROM url");
  }

  /** Returns the file that holds the state of crawls from this start URL. */
  public static Path fileFor(Path folder, PageUrl start) {
    return StateFile.pathFor(folder, start, "");
  }

  /**
   * A build folder has a history of its own, apart from that of the site that it is published as.
   */
  public static Path fileFor(CrawlOptions options) {
    return StateFile.pathFor(
        options.state(),
        PageUrl.ofNormalised(options.start()),
        options.folder() == null ? "" : "build-");
  }

  /** Opens a store that is gone once closed. */
  public static CrawlStore temporary() {
    return new CrawlStore(Database.openTemporary(), null);
  }

  public static boolean isStateFile(Path file) {
    return file.getFileName().toString().matches(".*-[0-9a-f]{8}\\.db");
  }

  /** Opens a site's state for one run, creating it if need be. */
  public static CrawlStore open(Path database, boolean fresh, Consumer<String> notices) {
    try {
      StateFile file = StateFile.lock(database);
      try {
        Path old = fresh ? file.setAside() : null;
        if (old != null) {
          notices.accept("The earlier state is set aside as " + old + ".");
        }
        return new CrawlStore(file.open(), file);
      } catch (IOException | RuntimeException e) {
        file.close();
        throw e;
      }
    } catch (IOException e) {
      throw new CrawlException(
          CrawlException.ofFile(
                      "keep state in", requireNonNullElse(database.getParent(), database), e)
                  .getMessage()
              + " Choose another folder with --state.",
          e);
    }
  }

  /** Opens a state file for reading, without locking it. */
  public static CrawlStore read(Path database) {
    return new CrawlStore(Database.openForReading(database), null);
  }

  /** Returns the URL's id, or 0 if it was never met. */
  public int find(PageUrl url) {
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

  /** Returns the URL's id, giving it one if it is new. */
  public int intern(PageUrl url) {
    int id = find(url);
    if (id == 0) {
      if (lastId == Links.MAX_ID) {
        throw new CrawlException(
            "The state holds the most URLs that it can, "
                + Words.number(lastId)
                + "; use --fresh.");
      }
      id = ++lastId;
      db.update("INSERT INTO url VALUES (?, ?)", id, url.toString());
      ids.put(url.toString(), id);
    }
    return id;
  }

  public Links intern(List<Link> links) {
    int[] packed = new int[links.size()];
    for (int i = 0; i < packed.length; i++) {
      packed[i] = Links.pack(intern(links.get(i).target()), links.get(i).kind());
    }
    return new Links(packed);
  }

  public PageUrl url(int id) {
    return PageUrl.ofNormalised(
        present(db.first("SELECT text FROM url WHERE id = ?", row -> row.getString(1), id)));
  }

  public Row row(int id) {
    return present(db.first(ROWS + " WHERE id = ?", row -> row(id, row), id));
  }

  public void put(Row row) {
    PageRecord record = requireNonNull(row.record());
    PageRecord.Content content = record.content();
    Long twin = content == null ? null : content.duplicateKey(row.url());
    db.update(
        "INSERT OR REPLACE INTO page VALUES (?, ?, ?, ?)",
        row.id(),
        record.run(),
        twin,
        RecordCodec.encode(record));
  }

  /** Streams the wanted rows in URL order. */
  public void forEachByUrl(IntPredicate wanted, Consumer<Row> action) {
    db.forEach(
        ROWS + " ORDER BY text",
        row -> {
          int id = row.getInt(1);
          if (wanted.test(id)) {
            action.accept(row(id, row));
          }
        });
  }

  /**
   * Streams the HTML pages that share bytes and spelling with another, as (group, id), the shortest
   * URL of a group first.
   */
  public void forEachDuplicate(ObjIntConsumer<Long> action) {
    db.forEach(
        "SELECT twin, id FROM page JOIN url USING (id) WHERE twin IN (SELECT twin FROM page WHERE twin IS NOT NULL GROUP BY twin HAVING count(*) > 1) ORDER BY twin, length(text), text",
        row -> action.accept(row.getLong(1), row.getInt(2)));
  }

  /** Streams the ids of all URLs that were ever asked for. */
  public void forEachPageId(IntConsumer action) {
    db.forEach("SELECT id FROM page", row -> action.accept(row.getInt(1)));
  }

  /** Deletes every record, and every URL, that is not to be kept. */
  public void retain(IntPredicate pages, IntPredicate urls) {
    deleteUnless("page", pages);
    deleteUnless("url", urls);
    ids.invalidateAll();
  }

  private void deleteUnless(String table, IntPredicate kept) {
    BitSet doomed = new BitSet();
    db.forEach(
        "SELECT id FROM " + table, row -> doomed.set(row.getInt(1), !kept.test(row.getInt(1))));
    doomed.stream().forEach(id -> db.update("DELETE FROM " + table + " WHERE id = ?", id));
  }

  public DistinctCounter newDistinctCounter() {
    return new DistinctCounter(db);
  }

  public IdDeque newDeque() {
    return new IdDeque(db);
  }

  /** Returns a stored setting, or empty text. */
  public String get(String key) {
    return requireNonNullElse(
        db.first("SELECT value FROM meta WHERE key = ?", row -> row.getString(1), key), "");
  }

  /** Returns the stored settings whose keys start so, by the rest of their keys. */
  public Map<String, String> getAll(String prefix) {
    Map<String, String> values = new HashMap<>();
    db.forEach(
        "SELECT key, value FROM meta WHERE instr(key, ?) = 1",
        row -> values.put(row.getString(1).substring(prefix.length()), row.getString(2)),
        prefix);
    return values;
  }

  /** Returns a stored number, or 0. */
  public long getNumber(String key) {
    return db.number("SELECT value FROM meta WHERE key = ?", key);
  }

  public void set(String key, Object value) {
    db.update("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value.toString());
  }

  /** Returns a stored column, or one of zeros. */
  public IntColumn column(String name) {
    IntColumn column = new IntColumn();
    db.forEach(
        "SELECT chunk, data FROM int_column WHERE name = ?",
        row -> column.restore(row.getInt(1), row.getBytes(2)),
        name);
    return column;
  }

  public void setColumn(String name, IntColumn column) {
    db.update("DELETE FROM int_column WHERE name = ?", name);
    for (int chunk = 0; chunk < column.chunkCount(); chunk++) {
      byte[] data = column.export(chunk);
      if (data != null) {
        db.update("INSERT INTO int_column VALUES (?, ?, ?)", name, chunk, data);
      }
    }
  }

  public void commit() {
    db.commit();
  }

  /**
   * Asks that closing leaves the state folder as it was found. Only for a run that committed
   * nothing.
   */
  public void undoOnClose() {
    undo = true;
  }

  @Override
  public void close() {
    try (StateFile held = file) {
      db.close();
      if (undo && held != null) {
        held.undo();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Row row(int id, ResultSet row) throws SQLException {
    byte[] record = row.getBytes(3);
    return new Row(
        id,
        PageUrl.ofNormalised(row.getString(2)),
        record == null ? null : RecordCodec.decode(present(RecordBuffer.open(record))));
  }

  private <T> T present(@Nullable T value) {
    if (value == null) {
      throw db.damaged();
    }
    return value;
  }
}
