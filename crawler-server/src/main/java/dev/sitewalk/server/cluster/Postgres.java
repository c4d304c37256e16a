package dev.sitewalk.server.cluster;

import com.zaxxer.hikari.HikariDataSource;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.server.site.Log;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** The cluster's database: its connections, and waiting for it while it is down. */
final class Postgres implements AutoCloseable {
  private static final Duration RETRY = Duration.ofSeconds(1);
  private static final int CONNECTIONS = 6;
  private static final String READ_ONLY = "25006";

  /**
   * SQL states of a connection that is lost or refused, and of a server that is stopping, starting,
   * full or a standby.
   */
  private static final Pattern PASSING = Pattern.compile("08(?!004).*|53.*|57.*|25006|25P03|40.*");

  private final DatabaseUrl url;
  private final DatabaseClock clock;
  private final Log log;
  private final Duration longestHold;
  private final HikariDataSource pool = new HikariDataSource();
  private final AtomicBoolean down = new AtomicBoolean();

  /** One transaction. */
  interface Work<T> {
    T run(Sql sql) throws SQLException;
  }

  /** The database cannot be reached for now. */
  static final class Down extends Exception {
    private static final long serialVersionUID = 1L;
  }

  /** {@code longestHold} ends the transaction of a node that has frozen while it held a lock. */
  Postgres(DatabaseUrl url, Duration longestHold, DatabaseClock clock, Log log) {
    this.clock = clock;
    this.url = url;
    this.log = log;
    pool.setDataSource(url.source());
    pool.setMaximumPoolSize(CONNECTIONS);
    pool.setMinimumIdle(1);
    pool.setConnectionTimeout(3000);
    pool.setValidationTimeout(2000);
    pool.setInitializationFailTimeout(-1);
    this.longestHold = longestHold;
  }

  DataSource pool() {
    return pool;
  }

  boolean isDown() {
    return down.get();
  }

  /** Tries once. */
  <T> T attempt(Work<T> work) throws Down {
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      Sql sql = new Sql(connection);
      // For this transaction alone, since behind PgBouncer the connection is others' too.
      long millis =
          sql.list(
                  "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint, set_config('idle_in_transaction_session_timeout', ?, true)",
                  row -> row.getLong(1),
                  String.valueOf(longestHold.toMillis()))
              .get(0);
      clock.set(Instant.ofEpochMilli(millis));
      T result = work.run(sql);
      connection.commit();
      if (down.getAndSet(false)) {
        log.say("The database at " + url + " is back.");
      }
      return result;
    } catch (SQLException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      SQLException cause = e.getCause() instanceof SQLException first ? first : e;
      String why =
          String.valueOf(cause.getMessage())
              .lines()
              .findFirst()
              .orElse("")
              .replaceFirst("\\.?( Check that.*)?$", "");
      if (cause.getSQLState() != null && !PASSING.matcher(cause.getSQLState()).matches()) {
        throw new CrawlException("The database at " + url + " refuses: " + why + ".", e);
      }
      if (READ_ONLY.equals(cause.getSQLState())) {
        // The server has become a standby. New connections look for the primary.
        pool.getHikariPoolMXBean().softEvictConnections();
      }
      if (!down.getAndSet(true)) {
        log.say("The database at " + url + " cannot be reached (" + why + "). Waiting for it.");
      }
      throw new Down();
    }
  }

  /** Tries once, for someone who is waiting for a page. */
  <T> T now(Work<T> work) {
    try {
      return attempt(work);
    } catch (Down e) {
      throw new CrawlException(
          "The cluster's database cannot be reached. Crawls are waiting for it, and nothing is lost.",
          e);
    }
  }

  /**
   * Tries until it can be reached. Throws {@link CancellationException} if the thread is
   * interrupted.
   */
  <T> T patiently(Work<T> work) {
    while (true) {
      try {
        return attempt(work);
      } catch (Down e) {
        try {
          Thread.sleep(RETRY.toMillis());
        } catch (InterruptedException stopped) {
          Thread.currentThread().interrupt();
          throw new CancellationException();
        }
      }
    }
  }

  @Override
  public void close() {
    pool.close();
  }

  /** A way to run transactions: {@link #now} or {@link #patiently}. */
  interface Transactions {
    <T> T run(Work<T> work);
  }
}
