package dev.sitewalk.server.cluster;

import static java.util.Objects.requireNonNull;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.server.site.AddedSites;
import dev.sitewalk.server.site.Json;
import dev.sitewalk.server.site.Request;
import dev.sitewalk.server.site.Secret;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.server.site.SiteSettings;
import java.nio.file.Files;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sites that this node can crawl, and their entries in the database. */
final class Roster {
  private final Map<String, Site> configured = new LinkedHashMap<>();
  private final Map<String, Map.Entry<String, Site>> added = new ConcurrentHashMap<>();
  private final AddedSites factory;
  private final SecretsKey secretsKey;
  private final Postgres db;

  Roster(List<Site> sites, AddedSites factory, SecretsKey secretsKey, Postgres db) {
    this.secretsKey = secretsKey;
    sites.forEach(site -> configured.put(site.id(), site));
    this.factory = factory;
    this.db = db;
  }

  /** Returns nothing for a site that only other nodes' config files have. */
  Optional<Site> siteOf(SiteRow row) {
    String settings = row.settings();
    if (configured.containsKey(row.id()) || settings == null) {
      return Optional.ofNullable(configured.get(row.id()));
    }
    String key = settings + row.publicOnly() + row.secrets();
    return Optional.of(
        added
            .compute(
                row.id(),
                (id, known) ->
                    known != null && known.getKey().equals(key)
                        ? known
                        : Map.entry(
                            key,
                            factory.toSite(
                                Json.readStored(settings, SiteSettings.class)
                                    .with("secrets", secretsOf(row).orElse(null)),
                                row.publicOnly())))
            .getValue());
  }

  /** Returns whether this node has all that the site's settings call for. */
  boolean canRead(SiteRow row) {
    return configured.containsKey(row.id()) || secretsOf(row).isPresent();
  }

  private Optional<Map<Secret, String>> secretsOf(SiteRow row) {
    return row.secrets() == null
        ? Optional.of(Map.of())
        : secretsKey.decrypt(row.secrets(), String.valueOf(row.settings()));
  }

  /**
   * Enters this node's own sites, and sends the state of those that the cluster has none of.
   *
   * @param atStart whether its schedules replace those that are entered
   */
  void register(SchedulerClient tasks, Instant now, boolean atStart) {
    Map<String, SiteRow> rows =
        db.patiently(SiteRow::all).stream().collect(Collectors.toMap(SiteRow::id, row -> row));
    String[] ids = configured.keySet().toArray(String[]::new);
    String[] schedules =
        configured.values().stream().map(site -> site.schedule().describe()).toArray(String[]::new);
    db.patiently(
        sql ->
            sql.update(
                "INSERT INTO sitewalk_site (id, schedule) SELECT * FROM unnest(?, ?) ORDER BY 1 ON CONFLICT (id) DO UPDATE SET seen = now()"
                    + (atStart ? ", schedule = excluded.schedule" : ""),
                ids,
                schedules));
    for (Site site : configured.values()) {
      SiteRow row = rows.get(site.id());
      if (atStart && (row == null || !row.hasState())) {
        takeOver(site);
      }
      if (row == null || row.due() == null) {
        ClusterTasks.enter(tasks, site.id(), site.firstDue(now));
      } else if (atStart
          && !row.schedule().equals(site.schedule().describe())
          && !row.status().stopped()) {
        ClusterTasks.move(
            tasks,
            site.id(),
            row.status().next(site.schedule()).orElseGet(() -> site.firstDue(now)));
      }
    }
  }

  /** Returns false if the cluster has the site already. */
  boolean add(Site site, @Nullable Request request) {
    String settings = settingsOf(site);
    String secrets = secretsOf(site);
    boolean isNew =
        db.now(
                sql ->
                    sql.update(
                        "INSERT INTO sitewalk_site (id, schedule, settings, secrets, public_only, request) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                        site.id(),
                        site.schedule().describe(),
                        settings,
                        secrets,
                        site.job().options().http().publicOnly(),
                        request == null ? null : Json.write(request)))
            == 1;
    if (isNew) {
      takeOver(site);
    }
    return isNew;
  }

  void replace(Site site) {
    String secrets = secretsOf(site);
    if (secrets == null
        && db.now(sql -> SiteRow.of(sql, site.id())).filter(row -> !canRead(row)).isPresent()) {
      throw new CrawlException("Nothing was saved. " + SecretsKey.UNREADABLE);
    }
    db.now(
        sql ->
            sql.update(
                "UPDATE sitewalk_site SET schedule = ?, settings = ?, secrets = ?, public_only = public_only OR ? WHERE id = ?",
                site.schedule().describe(),
                settingsOf(site),
                secrets,
                site.job().options().http().publicOnly(),
                site.id()));
  }

  private static String settingsOf(Site site) {
    return Json.write(requireNonNull(site.settings()).withoutSecrets());
  }

  private @Nullable String secretsOf(Site site) {
    return secretsKey.encrypt(requireNonNull(site.settings()).secrets(), settingsOf(site));
  }

  /** A node that has its turn finds its claim gone. */
  void remove(Site site) {
    db.now(
        sql ->
            sql.update("DELETE FROM sitewalk_task WHERE task_instance = ?", site.id())
                + sql.update("DELETE FROM sitewalk_site WHERE id = ?", site.id()));
    added.remove(site.id());
  }

  private void takeOver(Site site) {
    if (Files.exists(site.stateFile())) {
      try {
        new LocalCopy(site, db::patiently).send(Claim.whileUntouched(site.id()), List.of());
      } catch (CancellationException | CrawlException e) {
        // Another node was first, or this state is unreadable, which the site's round will say.
      }
    }
  }
}
