package dev.sitewalk.server.cluster;

import dev.sitewalk.result.CrawlException;
import java.sql.SQLException;
import java.util.List;

/**
 * The cluster's tables. A change is a new step at the end, and a node applies those that are
 * missing.
 */
final class Migrations {
  private static final long LOCK = 0x5357_4C4B;

  private static final List<String> STEPS =
      List.of(
          // sitewalk_task has the columns that db-scheduler asks for.
          """
          CREATE TABLE sitewalk_task (
            task_name text, task_instance text, PRIMARY KEY (task_name, task_instance),
            execution_time timestamptz NOT NULL, priority smallint, task_data bytea, version bigint NOT NULL,
            picked boolean NOT NULL, picked_by text, last_heartbeat timestamptz,
            last_success timestamptz, last_failure timestamptz, consecutive_failures integer);
          CREATE INDEX ON sitewalk_task (execution_time);
          CREATE INDEX ON sitewalk_task (last_heartbeat);
          CREATE TABLE sitewalk_site (
            id text PRIMARY KEY, schedule text NOT NULL, seen timestamptz NOT NULL DEFAULT now(),
            settings text, public_only boolean NOT NULL DEFAULT false,
            status text, request text, progress text, edition text);
          CREATE INDEX ON sitewalk_site (id) WHERE request IS NOT NULL;
          CREATE TABLE sitewalk_file (
            site text REFERENCES sitewalk_site ON DELETE CASCADE, name text, chunks text[] NOT NULL, PRIMARY KEY (site, name));
          CREATE TABLE sitewalk_chunk (
            site text REFERENCES sitewalk_site ON DELETE CASCADE, hash text, data bytea NOT NULL, PRIMARY KEY (site, hash));
          ALTER TABLE sitewalk_chunk ALTER data SET STORAGE EXTERNAL
          """,
          """
          ALTER TABLE sitewalk_site ADD secrets text;
          CREATE TABLE sitewalk_session (hash text PRIMARY KEY, ends timestamptz NOT NULL)
          """);

  private Migrations() {}

  /** Returns the tables' version. */
  static int apply(Sql sql) throws SQLException {
    sql.any("SELECT pg_advisory_xact_lock(?)", LOCK);
    sql.update("CREATE TABLE IF NOT EXISTS sitewalk_version (step integer PRIMARY KEY)");
    int version = sql.list("SELECT count(*) FROM sitewalk_version", row -> row.getInt(1)).get(0);
    if (version > STEPS.size()) {
      throw new CrawlException(
          "The cluster's tables were made by a newer sitewalk; upgrade this node.");
    }
    for (; version < STEPS.size(); version++) {
      sql.update(STEPS.get(version));
      sql.update("INSERT INTO sitewalk_version VALUES (?)", version + 1);
    }
    return version;
  }
}
