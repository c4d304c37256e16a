package dev.sitewalk.server.cluster;

import dev.sitewalk.server.schedule.Sessions;
import java.sql.Timestamp;
import java.time.Instant;

/** Sessions that every node knows, so that a browser may reach any of them. */
record SharedSessions(Postgres db) implements Sessions {
  @Override
  public void open(String hash, Instant now, Instant end) {
    db.now(
        sql ->
            sql.update("DELETE FROM sitewalk_session WHERE ends < ?", Timestamp.from(now))
                + sql.update(
                    "INSERT INTO sitewalk_session VALUES (?, ?)", hash, Timestamp.from(end)));
  }

  @Override
  public boolean isOpen(String hash, Instant now) {
    return db.now(
        sql ->
            sql.any(
                "SELECT 1 FROM sitewalk_session WHERE hash = ? AND ends > ?",
                hash,
                Timestamp.from(now)));
  }

  @Override
  public void close(String hash) {
    db.now(sql -> sql.update("DELETE FROM sitewalk_session WHERE hash = ?", hash));
  }
}
