package dev.sitewalk.server.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.server.site.Json;
import dev.sitewalk.server.site.Progress;
import dev.sitewalk.server.site.Request;
import dev.sitewalk.server.site.SiteStatus;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the database knows of a site. Of one from a config file, that is no setting but its
 * schedule.
 *
 * @param settings as JSON, if it was added in the browser
 * @param secrets as {@link SecretsKey} has encrypted them
 * @param due null if it has no task
 * @param forgotten whether no node's config has had it for a day
 */
record SiteRow(
    String id,
    String schedule,
    @Nullable String settings,
    boolean publicOnly,
    SiteStatus status,
    @Nullable Request request,
    @Nullable Progress progress,
    @Nullable Instant due,
    boolean forgotten,
    boolean hasState,
    @Nullable String secrets) {
  private static final String SELECT =
      "SELECT id, schedule, settings, public_only, status, request, CASE WHEN picked THEN progress END, execution_time,"
          + " settings IS NULL AND seen < now() - interval '1 day', edition IS NOT NULL, secrets"
          + " FROM sitewalk_site LEFT JOIN sitewalk_task ON task_name = '"
          + Claim.TASK
          + "' AND task_instance = id";

  static List<SiteRow> all(Sql sql) throws SQLException {
    return sql.list(SELECT + " ORDER BY id", SiteRow::read);
  }

  static Optional<SiteRow> of(Sql sql, String id) throws SQLException {
    return sql.list(SELECT + " WHERE id = ?", SiteRow::read, id).stream().findFirst();
  }

  private static SiteRow read(ResultSet row) throws SQLException {
    Timestamp due = row.getTimestamp(8);
    return new SiteRow(
        row.getString(1),
        row.getString(2),
        row.getString(3),
        row.getBoolean(4),
        requireNonNullElse(json(row.getString(5), SiteStatus.class), SiteStatus.NEW),
        json(row.getString(6), Request.class),
        json(row.getString(7), Progress.class),
        due == null ? null : due.toInstant(),
        row.getBoolean(9),
        row.getBoolean(10),
        row.getString(11));
  }

  private static <T> @Nullable T json(@Nullable String text, Class<T> type) {
    return text == null ? null : Json.readStored(text, type);
  }
}
