package dev.sitewalk.server.cluster;

import com.github.kagkarlsson.scheduler.CurrentlyExecuting;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.server.site.Activity;
import dev.sitewalk.server.site.Custody;
import dev.sitewalk.server.site.Json;
import dev.sitewalk.server.site.Request;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.server.site.SiteStatus;
import dev.sitewalk.sitemap.SitemapWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;

/** A site while this node has its turn. */
final class HeldSite implements Custody {
  /** Past this share of the time after which others take a node for dead, it stops crawling. */
  private static final double NEARLY_DEAD = 0.75;

  private final Site site;
  private final Activity activity;
  private final CurrentlyExecuting turn;
  private final Claim claim;
  private final Postgres db;
  private final Lock replacing;
  private final boolean hasSecrets;
  private volatile boolean taken;
  private volatile boolean waiting;
  private volatile boolean toldToStop;
  private volatile long keptAt = System.nanoTime();
  private boolean ended;

  /**
   * {@code replacing} keeps readers away from the local copy. {@code hasSecrets} is false if they
   * cannot be decrypted.
   */
  HeldSite(
      Site site,
      Activity activity,
      CurrentlyExecuting turn,
      Postgres db,
      Lock replacing,
      boolean hasSecrets) {
    this.hasSecrets = hasSecrets;
    this.site = site;
    this.activity = activity;
    this.turn = turn;
    this.claim = Claim.of(turn.getExecution());
    this.db = db;
    this.replacing = replacing;
  }

  Activity activity() {
    return activity;
  }

  @Override
  public void take() throws InterruptedException {
    confirm();
    try {
      // A node that froze just before it renamed its files must find them gone.
      SitemapWriter.cancelOthers(site.job().sitemap());
    } catch (IOException e) {
      throw CrawlException.ofFile("write the sitemap in", site.job().sitemap().folder(), e);
    }
    LocalCopy copy = new LocalCopy(site, this::patiently);
    replacing.lockInterruptibly();
    try {
      if (!copy.isCurrent()) {
        copy.receive();
      }
    } finally {
      replacing.unlock();
    }
    taken = true;
    if (!hasSecrets) {
      throw new CrawlException(SecretsKey.UNREADABLE);
    }
  }

  @Override
  public void confirm() {
    patiently(claim::require);
  }

  /** State that could not be taken is not the latest, and must not replace what is. */
  @Override
  public synchronized void keep(List<Path> sitemap) {
    if (taken) {
      new LocalCopy(site, this::patiently).send(claim, sitemap);
    }
  }

  /** Returns true, once, when so long has passed since the last time. */
  boolean isCheckpointDue(Duration interval) {
    boolean due = taken && System.nanoTime() - keptAt >= interval.toNanos();
    keptAt = due ? System.nanoTime() : keptAt;
    return due;
  }

  /**
   * Sends what has been crawled so far, if that can be done now. The local copy has it either way.
   */
  synchronized void checkpoint() {
    try {
      if (taken && !ended) {
        new LocalCopy(site, db::now).send(claim, List.of());
      }
    } catch (CrawlException | CancellationException e) {
      // An outage has been told of already, and any other fault will end the round too.
    }
  }

  synchronized void end() {
    ended = true;
  }

  /** Shows the others how far it has got, and hears whether it should stop. */
  void report() {
    try {
      String progress = Json.write(activity.progress());
      List<Boolean> stop =
          db.attempt(
              sql ->
                  claim.lock(sql)
                      ? sql.list(
                          "UPDATE sitewalk_site SET progress = ? WHERE id = ? RETURNING coalesce(request = ?, false)",
                          row -> row.getBoolean(1),
                          progress,
                          site.id(),
                          Json.write(Request.STOP))
                      : List.of());
      if (stop.isEmpty()) {
        activity.abandon();
      } else if (stop.get(0)) {
        toldToStop = true;
        activity.stop();
      }
    } catch (Postgres.Down e) {
      stopIfCutOff();
    }
  }

  /**
   * A turn that is waiting for the database makes no request, and the fence guards what it does
   * next.
   */
  void stopIfCutOff() {
    if (!waiting && turn.getHeartbeatState().getFractionDead() > NEARLY_DEAD) {
      activity.abandon();
    }
  }

  /** Stores how the turn ended. Returns whether another request has come meanwhile. */
  boolean finish(SiteStatus status) {
    String[] served =
        Stream.of(activity.request(), toldToStop ? Request.STOP : activity.request())
            .map(Json::write)
            .toArray(String[]::new);
    return patiently(
        sql -> {
          claim.require(sql);
          return sql.list(
                  "UPDATE sitewalk_site SET status = ?, progress = NULL, request = CASE WHEN request <> ALL (?) THEN request END WHERE id = ? RETURNING request IS NOT NULL",
                  row -> row.getBoolean(1),
                  Json.write(status),
                  served,
                  site.id())
              .contains(true);
        });
  }

  private <T> T patiently(Postgres.Work<T> work) {
    waiting = true;
    try {
      return db.patiently(work);
    } finally {
      waiting = false;
    }
  }
}
