package dev.sitewalk.server.cluster;

import dev.sitewalk.server.schedule.Scheduler;
import dev.sitewalk.server.schedule.Sessions;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.Json;
import dev.sitewalk.server.site.Request;
import dev.sitewalk.server.site.Site;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.ReadWriteLock;

/** Answers {@code serve} from the cluster's database, and leaves the crawls to its node. */
public final class ClusterScheduler implements Scheduler {
  private final ClusterNode node;
  private final Postgres db;
  private final Roster roster;

  public ClusterScheduler(ClusterNode node) {
    this.node = node;
    this.db = node.db;
    this.roster = node.roster;
  }

  @Override
  public void run() throws InterruptedException {
    node.run();
  }

  @Override
  public boolean isReady() {
    return node.isReady();
  }

  @Override
  public List<SiteView> sites() {
    return read(SiteRow::all).stream().flatMap(row -> view(row).stream()).toList();
  }

  @Override
  public Optional<SiteView> site(String id) {
    return read(sql -> SiteRow.of(sql, id)).flatMap(this::view);
  }

  private <T> T read(Postgres.Work<T> query) {
    node.requireJoined();
    return db.now(query);
  }

  private Optional<SiteView> view(SiteRow row) {
    return roster
        .siteOf(row)
        .map(
            site ->
                new SiteView(
                    site,
                    row.status(),
                    row.status().stopped() || row.request() != null ? null : row.due(),
                    row.progress(),
                    row.progress() == null ? row.request() : null));
  }

  @Override
  public boolean add(Site site) {
    boolean isNew = roster.add(site, Request.CRAWL);
    if (isNew) {
      node.wake(site);
    }
    return isNew;
  }

  @Override
  public void replace(Site site) {
    roster.replace(site);
    site(site.id())
        .filter(view -> view.requested() == null)
        .ifPresent(view -> node.reschedule(site, view.status()));
  }

  @Override
  public void remove(Site site) {
    roster.remove(site);
  }

  @Override
  public void request(Site site, Request request) {
    db.now(
        sql ->
            sql.update(
                "UPDATE sitewalk_site SET request = ? WHERE id = ?",
                Json.write(request),
                site.id()));
    node.wake(site);
  }

  @Override
  public <T> T withState(Site site, Callable<T> reader) throws Exception {
    ReadWriteLock lock = node.lockOf(site);
    LocalCopy copy = new LocalCopy(site, db::now);
    if (!node.isInUse(site) && !copy.isCurrent()) {
      lock.writeLock().lockInterruptibly();
      try {
        if (!node.isInUse(site) && !copy.isCurrent()) {
          copy.receive();
        }
      } finally {
        lock.writeLock().unlock();
      }
    }
    lock.readLock().lockInterruptibly();
    try {
      return reader.call();
    } finally {
      lock.readLock().unlock();
    }
  }

  @Override
  public void copySitemap(Site site, String file, OutputStream out) throws IOException {
    FileStore store = new FileStore(site.id(), db::now);
    List<String> chunks = store.lists(LocalCopy.SITEMAP + file).get(LocalCopy.SITEMAP + file);
    if (chunks == null) {
      throw new NoSuchFileException(file);
    }
    for (String hash : chunks) {
      out.write(store.fetch(hash));
    }
  }

  @Override
  public Sessions sessions() {
    node.requireJoined();
    return new SharedSessions(db);
  }
}
