package dev.sitewalk.server.cluster;

import com.github.kagkarlsson.scheduler.task.Execution;
import java.sql.SQLException;
import java.util.concurrent.CancellationException;

/**
 * The right to write a site's rows. db-scheduler raises a task's version whenever it changes hands,
 * so the version is the fencing token.
 */
interface Claim {
  String TASK = "site";

  /** Returns whether it holds, and if so keeps it holding until the transaction ends. */
  boolean lock(Sql sql) throws SQLException;

  /** The same, but throws {@link CancellationException} unless it holds. */
  default boolean require(Sql sql) throws SQLException {
    if (!lock(sql)) {
      throw new CancellationException();
    }
    return true;
  }

  static Claim of(Execution turn) {
    return sql ->
        sql.any(
            "SELECT 1 FROM sitewalk_task WHERE task_name = ? AND task_instance = ? AND picked AND picked_by = ? AND version = ? FOR UPDATE",
            TASK,
            turn.getId(),
            turn.pickedBy,
            turn.version);
  }

  /** Holds while the cluster has no state of a site, and no node is making any. */
  static Claim whileUntouched(String site) {
    return sql ->
        !sql.list(
                    "SELECT picked FROM sitewalk_task WHERE task_name = ? AND task_instance = ? FOR UPDATE",
                    row -> row.getBoolean(1),
                    TASK,
                    site)
                .contains(true)
            && sql.any(
                "SELECT 1 FROM sitewalk_site WHERE id = ? AND edition IS NULL FOR UPDATE", site);
  }
}
