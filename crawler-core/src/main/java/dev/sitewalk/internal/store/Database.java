package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Setting;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;
import org.sqlite.jdbc4.JDBC4Connection;

/** One SQLite file: its statements, and its failures in plain words. For one thread. */
final class Database implements AutoCloseable {
  private static final String CACHE_SIZE = "cache_size = -49152"; // KiB

  /** Reads the current row of a result. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Takes the current row of a result. */
  interface RowConsumer {
    void accept(ResultSet row) throws SQLException;
  }

  private final Path file;
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private final Backlog backlog = new Backlog(this::execute);
  private final Map<String, Long> lastIds = new HashMap<>();

  private Database(Path file, String address) {
    this.file = file;
    NativeLibrary.load(file.getParent());
    SQLiteConfig config = new SQLiteConfig();
    config.setGetGeneratedKeys(false);
    config.setOpenMode(SQLiteOpenMode.NOMUTEX);
    config.setBusyTimeout(10_000);
    try {

      connection = new JDBC4Connection("jdbc:sqlite:" + address, address, config.toProperties());
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Opens a file for writing, checks it, and gives an empty one its tables. */
  static Database openForWriting(Path file) {
    return open(
        file,
        db -> {
          StateFormat format = new StateFormat(db);
          boolean empty = format.check();
          if (empty) {
            // Else the room of each run's pruned visits would stay in the file, an eighth of it.
            db.pragmas("auto_vacuum = FULL");
          }
          // With a write-ahead log, a kill or a power cut loses the last commits at most.
          db.pragmas(
              "journal_mode = WAL",
              "synchronous = NORMAL",
              // The log is copied into the file whenever it has this many pages, so that little is
              // left to copy at the end, while the user waits.
              "wal_autocheckpoint = 2000",
              CACHE_SIZE);
          if (!"ok".equals(db.first("PRAGMA quick_check(1)", row -> row.getString(1)))) {
            throw db.damaged();
          }
          db.begin();
          if (empty) {
            format.create();
          }
          // Format 2 has the same tables, and its records say which code hashed them.
          if (empty || format.number() == 2) {
            format.markCurrent();
            db.commit();
          }
        });
  }

  /** Opens a database in a nameless temporary file, which even a kill does not leave behind. */
  static Database openTemporary() {
    Database db = new Database(Path.of("a temporary file"), "file:");
    db.pragmas("journal_mode = OFF", CACHE_SIZE);
    db.begin();
    Schema.ALL.forEach(db::update);
    return db;
  }

  /**
   * Opens a file for reading. It is seen as it stood at that moment, even while a crawl writes it.
   */
  static Database openForReading(Path file) {
    return open(
        file,
        db -> {
          db.begin();
          if (new StateFormat(db).check()) {
            // A run that was killed at its very start. These hide nothing, and vanish on closing.
            Schema.ALL.forEach(sql -> db.update(sql.replace("CREATE", "CREATE TEMP")));
          }
        });
  }

  private static Database open(Path file, Consumer<Database> prepare) {
    // As a URI, so that no character of the path can be taken for a driver option.
    Database db = new Database(file, file.toUri().toASCIIString());
    try {
      prepare.accept(db);
      return db;
    } catch (RuntimeException e) {
      db.close();
      throw e;
    }
  }

  Path file() {
    return file;
  }

  private void pragmas(String... settings) {
    try (Statement statement = connection.createStatement()) {
      for (String setting : settings) {
        statement.execute("PRAGMA " + setting);
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private void begin() {
    try {
      connection.setAutoCommit(false);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  void commit() {
    backlog.write();
    try {
      connection.commit();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Drops what was not committed. */
  void rollBack() {
    backlog.drop();
    lastIds.clear();
    try {
      connection.rollback();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /**
   * Moves all that the write-ahead log holds into the file itself. Ends the work with this
   * connection.
   */
  void checkpoint() {
    try {
      connection.setAutoCommit(true);
    } catch (SQLException e) {
      throw failure(e);
    }
    pragmas("wal_checkpoint(TRUNCATE)");
  }

  /** Copies the file as this connection sees it, page for page. */
  void copyTo(Path target) {
    try {
      int code =
          connection
              .unwrap(SQLiteConnection.class)
              .getDatabase()
              .backup("main", target.toString(), null, 100, 100, -1);
      if (code != SQLiteErrorCode.SQLITE_OK.code) {
        throw new SQLException(
            "it could not be copied to " + target,
            null,
            code == SQLiteErrorCode.SQLITE_ERROR.code ? SQLiteErrorCode.SQLITE_IOERR.code : code);
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Adds a row together with others of its table, before any other statement is run. */
  void insertLater(String insertInto, @Nullable Object... values) {
    checkInterrupt();
    backlog.add(insertInto, values);
  }

  /** Returns the id for a row that is to be inserted later. */
  long newId(String table) {
    Long last = lastIds.get(table);
    long id = (last != null ? last : number("SELECT max(id) FROM " + table)) + 1;
    lastIds.put(table, id);
    return id;
  }

  void update(String sql, @Nullable Object... arguments) {
    catchUp();
    execute(sql, arguments);
  }

  private void execute(String sql, @Nullable Object[] arguments) {
    try {
      prepare(sql, arguments).executeUpdate();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  <T> @Nullable T first(String sql, RowReader<T> reader, @Nullable Object... arguments) {
    catchUp();
    try (ResultSet rows = prepare(sql, arguments).executeQuery()) {
      return rows.next() ? reader.read(rows) : null;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Returns the first row's first column, or 0. */
  long number(String sql, @Nullable Object... arguments) {
    return requireNonNullElse(first(sql, row -> row.getLong(1), arguments), 0L);
  }

  /** The statement is out of the cache meanwhile, since the consumer may run the same query. */
  void forEach(String sql, RowConsumer consumer, Object... arguments) {
    catchUp();
    try {
      PreparedStatement statement = prepare(sql, arguments);
      statements.remove(sql);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          consumer.accept(rows);
        }
      } finally {
        if (statements.putIfAbsent(sql, statement) != null) {
          statement.close();
        }
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private void catchUp() {
    checkInterrupt();
    backlog.write();
  }

  /** Every long job comes through here, which makes it the place to notice Ctrl-C. */
  private static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }

  private PreparedStatement prepare(String sql, @Nullable Object[] arguments) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }

  /** Opens a stored blob, having checked that it is what was written. */
  RecordBuffer open(byte[] blob) {
    RecordBuffer record = RecordBuffer.open(blob);
    if (record == null) {
      throw damaged();
    }
    return record;
  }

  CrawlException damaged() {
    return new CrawlException(
        CrawlException.Kind.STATE_UNREADABLE,
        "The state in ",
        file,
        " is damaged. Use ",
        Setting.FRESH,
        " to set it aside and start anew.");
  }

  private RuntimeException failure(SQLException cause) {
    return switch (SQLiteErrorCode.getErrorCode(cause.getErrorCode() & 0xFF)) {
      case SQLITE_CORRUPT, SQLITE_NOTADB -> damaged().causedBy(cause);
      // The schema was checked on opening, so the statement is at fault and not the file.
      case SQLITE_ERROR, SQLITE_CONSTRAINT, SQLITE_MISUSE, SQLITE_RANGE, SQLITE_OK ->
          new IllegalStateException(cause);
      case SQLITE_FULL ->
          new CrawlException(
                  CrawlException.Kind.STATE_UNWRITABLE,
                  "The disk that holds ",
                  file,
                  " or temporary files is full. Free some space, and the same command carries on.")
              .causedBy(cause);
      default ->
          new CrawlException(
                  CrawlException.Kind.STATE_UNWRITABLE,
                  "Cannot use the state in ",
                  file,
                  ": ",
                  String.valueOf(cause.getMessage()),
                  ". Check the disk, or choose another folder with ",
                  Setting.STATE,
                  ".")
              .causedBy(cause);
    };
  }

  /** Closes the file. What was not committed is dropped. */
  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }
}
