package dev.sitewalk.server.cluster;

import static java.util.Objects.requireNonNullElse;

import com.github.kagkarlsson.scheduler.CurrentlyExecuting;
import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.exceptions.DbSchedulerException;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import com.github.kagkarlsson.scheduler.task.Execution;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.shaded.jdbc.SQLRuntimeException;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.server.schedule.SiteFiles;
import dev.sitewalk.server.site.Activity;
import dev.sitewalk.server.site.AddedSites;
import dev.sitewalk.server.site.Log;
import dev.sitewalk.server.site.Request;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.server.site.SiteStatus;
import dev.sitewalk.server.site.Turn;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** One node of a cluster: it takes whichever sites are due, the longest overdue first. */
public final class ClusterNode {
  /**
   * A node is taken for dead after four missed heartbeats, and that is looked for after every two.
   */
  private static final Duration HEARTBEAT =
      Duration.ofMillis(Long.getLong("sitewalk.heartbeatMillis", 8000));

  private static final Duration CHECKPOINT =
      Duration.ofMillis(Long.getLong("sitewalk.checkpointMillis", 300_000));
  private static final Duration TICK = HEARTBEAT.dividedBy(4);
  private static final Duration REGISTER_EVERY = Duration.ofHours(1);
  private static final Duration NEVER = Duration.ofDays(36_500);

  private final String name = nodeName();
  private final Map<String, HeldSite> held = new ConcurrentHashMap<>();
  private final Map<String, ReadWriteLock> copies = new ConcurrentHashMap<>();
  private final ExecutorService checkpoints = Executors.newSingleThreadExecutor();
  private final SiteFiles files;
  final Postgres db;
  final Roster roster;
  private final Log log;
  private final Scheduler tasks;
  private volatile boolean joined;
  private volatile boolean leaving;

  public ClusterNode(
      DatabaseUrl url,
      List<Site> sites,
      AddedSites added,
      SecretsKey key,
      int parallel,
      Log local) {
    DatabaseClock clock = new DatabaseClock(local.clock().instant());
    this.log = new Log(local.out(), clock.withZone(ZoneOffset.UTC), local.zone(), local.names());
    this.db = new Postgres(url, HEARTBEAT.multipliedBy(2), clock, log);
    this.roster = new Roster(sites, added, key, db);

    this.files = new SiteFiles(added, log);
    var task =
        Tasks.custom(Claim.TASK, Void.class)
            .onDeadExecution(
                (dead, operations) -> {
                  Execution turn = dead.getExecution();
                  // It keeps its place in the line.
                  operations.reschedule(dead, turn.executionTime);
                  log.say(
                      turn.pickedBy + " has fallen silent, so " + turn.getId() + " is free again.");
                })
            .onFailure(
                (failed, operations) ->
                    operations.reschedule(
                        failed, log.clock().instant().plus(HEARTBEAT.multipliedBy(4))))
            .execute(
                (instance, context) -> {
                  Optional<Instant> next = take(context.getCurrentlyExecuting());
                  return (done, operations) ->
                      next.ifPresentOrElse(
                          time -> operations.reschedule(done, time), operations::remove);
                });
    this.tasks =
        Scheduler.create(db.pool(), task)
            .tableName("sitewalk_task")
            .jdbcCustomization(new PostgreSqlJdbcCustomization(false, false))
            .schedulerName(new SchedulerName.Fixed(name))
            .clock(clock::instant)
            .threads(parallel)
            // No more is claimed than can begin at once.
            .pollUsingLockAndFetch(0.999, 1)
            .pollingInterval(TICK)
            .heartbeatInterval(HEARTBEAT)
            .missedHeartbeatsLimit(4)
            .shutdownMaxWait(HEARTBEAT)
            .build();
  }

  void run() throws InterruptedException {
    try {
      db.patiently(Migrations::apply);
      // Sites that were added in this machine's browser become the cluster's.
      for (Site site : files.load()) {
        roster.add(site, null);
        whileReachable(
            () -> ClusterTasks.enter(tasks, site.id(), site.firstDue(log.clock().instant())));
        files.delete(site);
      }
      whileReachable(() -> roster.register(tasks, log.clock().instant(), true));
      tasks.start();
      joined = true;
      log.say("Joined the cluster as " + name + ".");
      for (long registered = System.nanoTime(); ; Thread.sleep(TICK.toMillis())) {
        tick();
        if (System.nanoTime() - registered > REGISTER_EVERY.toNanos() && !db.isDown()) {
          registered = System.nanoTime();
          whileReachable(() -> roster.register(tasks, log.clock().instant(), false));
        }
      }
    } finally {
      leaving = true;
      var unused = Thread.interrupted();
      tasks.pause();
      held.values().forEach(site -> site.activity().abandon());
      tasks.stop();
      checkpoints.shutdownNow();
      db.close();
    }
  }

  /** db-scheduler's own statements fail at once while the database is down. */
  private void whileReachable(Runnable work) throws InterruptedException {
    while (true) {
      try {
        work.run();
        return;
      } catch (SQLRuntimeException | DbSchedulerException e) {
        Thread.sleep(TICK.toMillis());
        db.patiently(sql -> sql.any("SELECT 1 FROM sitewalk_task LIMIT 1"));
      }
    }
  }

  private void tick() {
    try {
      // A request that came just as a turn ended has not moved the task.
      db.attempt(
              sql ->
                  sql.list(
                      "SELECT id FROM sitewalk_site LEFT JOIN sitewalk_task ON task_name = ? AND task_instance = id WHERE request IS NOT NULL AND picked IS NOT TRUE AND coalesce(execution_time > now() + interval '1 minute', true)",
                      row -> row.getString(1),
                      Claim.TASK))
          .forEach(id -> ClusterTasks.move(tasks, id, Instant.EPOCH));
      for (HeldSite site : held.values()) {
        site.report();
        if (site.isCheckpointDue(CHECKPOINT)) {
          checkpoints.execute(site::checkpoint);
        }
      }
    } catch (Postgres.Down | SQLRuntimeException | DbSchedulerException e) {
      held.values().forEach(HeldSite::stopIfCutOff);
    }
  }

  /** Returns when the site is due next, or nothing if it is to be forgotten. */
  private Optional<Instant> take(CurrentlyExecuting turn) {
    Instant now = log.clock().instant();
    Instant due = turn.getExecution().executionTime;
    SiteRow row = db.patiently(sql -> SiteRow.of(sql, turn.getExecution().getId())).orElse(null);
    Site site = row == null ? null : roster.siteOf(row).orElse(null);
    if (row == null || site == null) {
      return row == null || row.forgotten() ? Optional.empty() : Optional.of(now.plus(HEARTBEAT));
    }
    // A turn that ended while the database was down looks like a dead node's, though it is done.
    if (row.request() == null
        && (row.status().stopped()
            || row.status().next(site.schedule()).filter(now::isBefore).isPresent())) {
      return Optional.of(next(site, row.status()));
    }
    HeldSite custody =
        new HeldSite(
            site,
            new Activity(requireNonNullElse(row.request(), Request.CRAWL), name, now),
            turn,
            db,
            lockOf(site).writeLock(),
            roster.canRead(row));
    // This node's own earlier turn may still be winding up.
    if (leaving || held.putIfAbsent(site.id(), custody) != null) {
      return Optional.of(leaving ? due : now.plus(TICK));
    }
    try {
      custody.report();
      Optional<SiteStatus> after =
          new Turn(site, custody.activity(), custody, log).take(row.status(), due);
      if (after.isEmpty() || after.get().stopped()) {
        custody.checkpoint();
      }
      if (after.isEmpty()) {
        log.say(site, "left to the next node that takes it");
        return Optional.of(due);
      }
      return Optional.of(custody.finish(after.get()) ? Instant.EPOCH : next(site, after.get()));
    } finally {
      custody.end();
      held.remove(site.id());
    }
  }

  private Instant next(Site site, SiteStatus status) {
    Instant now = log.clock().instant();
    return status.stopped()
        ? now.plus(NEVER)
        : status.next(site.schedule()).orElseGet(() -> site.firstDue(now));
  }

  boolean isReady() {
    return joined && !db.isDown();
  }

  void requireJoined() {
    if (!joined) {
      throw new CrawlException("This node has not joined the cluster yet.");
    }
  }

  /** Someone is watching what they asked for, so that comes first. */
  void wake(Site site) {
    ClusterTasks.move(tasks, site.id(), Instant.EPOCH);
    tasks.triggerCheckForDueExecutions();
  }

  /** Has a site come next when its schedule says. */
  void reschedule(Site site, SiteStatus status) {
    ClusterTasks.move(tasks, site.id(), next(site, status));
  }

  boolean isInUse(Site site) {
    return held.containsKey(site.id());
  }

  ReadWriteLock lockOf(Site site) {
    return copies.computeIfAbsent(site.id(), id -> new ReentrantReadWriteLock());
  }

  private static String nodeName() {
    String host;
    try {
      host = InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      host = "node";
    }
    return host + "-" + HexFormat.of().toHexDigits((short) ThreadLocalRandom.current().nextInt());
  }
}
