package dev.sitewalk.server.schedule;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.server.site.Activity;
import dev.sitewalk.server.site.AddedSites;
import dev.sitewalk.server.site.Custody;
import dev.sitewalk.server.site.Log;
import dev.sitewalk.server.site.Request;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.server.site.SiteStatus;
import dev.sitewalk.server.site.Turn;
import dev.sitewalk.text.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a number of sites at once, the longest overdue first. */
public final class LocalScheduler implements Scheduler {
  /** Sleeping does not count time suspended, so the clock is read again this often. */
  private static final Duration LONGEST_SLEEP = Duration.ofMinutes(1);

  private static final Duration TIME_TO_STOP = Duration.ofSeconds(3);

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Set<Path> busyStates = new HashSet<>();
  private final Sessions sessions = new LocalSessions();
  private final SiteFiles files;
  private final int parallel;
  private final Log log;
  private final Sleeper sleeper;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  /** Lets time pass on the log's clock. */
  public interface Sleeper {
    void sleep(Duration span) throws InterruptedException;
  }

  private static final class Entry {
    Site site;
    SiteStatus status;
    Instant due;
    @Nullable Request requested;
    @Nullable Activity activity;

    Entry(Site site, SiteStatus status, Instant due) {
      this.site = site;
      this.status = status;
      this.due = due;
    }

    boolean isWaiting() {
      return activity == null && (requested != null || !status.stopped());
    }

    /** Someone is watching what they asked for, so that comes first. */
    Instant wantedAt() {
      return requested != null ? Instant.EPOCH : due;
    }

    SiteView view() {
      return new SiteView(
          site,
          status,
          status.stopped() ? null : due,
          activity == null ? null : activity.progress(),
          requested);
    }
  }

  /**
   * With no {@code added}, there is no browser, and so nothing that could resume a stopped site.
   */
  public LocalScheduler(
      List<Site> sites, @Nullable AddedSites added, int parallel, Log log, Sleeper sleeper) {
    this.files = new SiteFiles(added, log);
    this.parallel = parallel;
    this.log = log;
    this.sleeper = sleeper;
    for (Site site : Stream.concat(sites.stream(), files.load().stream()).toList()) {
      SiteStatus status = files.status(site);
      entries.putIfAbsent(
          site.id(),
          new Entry(
              site,
              status.withStopped(added != null && status.stopped()),
              site.firstDue(log.clock().instant())));
    }
  }

  @Override
  public void run() throws InterruptedException {
    try {
      announce();
      while (true) {
        sleeper.sleep(awaitIdle());
      }
    } finally {
      threads.shutdownNow();
      threads.awaitTermination(TIME_TO_STOP.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  private synchronized void announce() {
    nextDue()
        .filter(due -> due.isAfter(log.clock().instant()))
        .ifPresent(
            due ->
                log.say(
                    Words.count(entries.size(), "site")
                        + "; the next crawl is at "
                        + log.time(due)
                        + "."));
  }

  /** Starts what is due until nothing is under way. Returns how long it is until more may be. */
  private synchronized Duration awaitIdle() throws InterruptedException {
    while (true) {
      startWhatIsDue();
      Instant now = log.clock().instant();
      Duration pause =
          nextDue()
              .map(due -> Duration.between(now, due))
              .filter(span -> span.compareTo(LONGEST_SLEEP) < 0)
              .orElse(LONGEST_SLEEP);
      if (busyStates.isEmpty()) {
        return pause.isNegative() ? Duration.ZERO : pause;
      }
      wait(Math.max(1, pause.isNegative() ? LONGEST_SLEEP.toMillis() : pause.toMillis()));
    }
  }

  private Optional<Instant> nextDue() {
    return startable().map(Entry::wantedAt).min(Comparator.naturalOrder());
  }

  private Stream<Entry> startable() {
    return entries.values().stream()
        .filter(entry -> entry.isWaiting() && !busyStates.contains(entry.site.stateFile()));
  }

  private void startWhatIsDue() {
    Instant now = log.clock().instant();
    while (busyStates.size() < parallel && !threads.isShutdown()) {
      Entry next =
          startable()
              .filter(entry -> !entry.wantedAt().isAfter(now))
              .min(Comparator.comparing(Entry::wantedAt))
              .orElse(null);
      if (next == null) {
        return;
      }
      Activity activity =
          new Activity(requireNonNullElse(next.requested, Request.CRAWL), null, now);
      next.requested = null;
      next.activity = activity;
      busyStates.add(next.site.stateFile());
      SiteView before = next.view();
      Instant due = next.due;
      threads.execute(() -> take(next, before, activity, due));
    }
  }

  private void take(Entry entry, SiteView before, Activity activity, Instant due) {
    // If even the telling of a failure fails, the site is left alone rather than tried without end.
    Optional<SiteStatus> after = Optional.empty();
    try {
      after = new Turn(before.site(), activity, Custody.LOCAL, log).take(before.status(), due);
      after.ifPresent(status -> files.save(before.site(), status));
    } finally {
      end(entry, after.orElse(null));
    }
  }

  private synchronized void end(Entry entry, @Nullable SiteStatus after) {
    if (after == null) {
      entry.due = entry.site.schedule().next(log.clock().instant(), log.clock().instant());
    } else {
      if (!Objects.equals(after.last(), entry.status.last())) {
        entry.due = after.next(entry.site.schedule()).orElse(entry.due);
        entry.site =
            requireNonNull(after.last()).outcome().isFailure()
                ? entry.site
                : entry.site.withoutFreshStart();
      }
      entry.status = after;
    }
    entry.activity = null;
    busyStates.remove(entry.site.stateFile());
    startWhatIsDue();
    notifyAll();
  }

  @Override
  public boolean isReady() {
    return true;
  }

  @Override
  public synchronized List<SiteView> sites() {
    return entries.values().stream().map(Entry::view).toList();
  }

  @Override
  public synchronized Optional<SiteView> site(String id) {
    return Optional.ofNullable(entries.get(id)).map(Entry::view);
  }

  @Override
  public synchronized boolean add(Site site) {
    if (entries.containsKey(site.id())) {
      return false;
    }
    files.save(site);
    entries.put(site.id(), new Entry(site, files.status(site), log.clock().instant()));
    request(site, Request.CRAWL);
    return true;
  }

  @Override
  public synchronized void replace(Site site) {
    Entry entry = entries.get(site.id());
    if (entry != null) {
      files.save(site);
      entry.site = site;
      entry.due = entry.status.next(site.schedule()).orElse(entry.due);
      startWhatIsDue();
    }
  }

  @Override
  public synchronized void remove(Site site) {
    files.delete(site);
    Entry entry = entries.remove(site.id());
    if (entry != null && entry.activity != null) {
      entry.activity.abandon();
    }
  }

  @Override
  public synchronized void request(Site site, Request request) {
    Entry entry = entries.get(site.id());
    if (entry == null) {
      return;
    }
    if (!request.equals(Request.STOP)) {
      entry.requested = request;
      startWhatIsDue();
    } else if (entry.activity != null) {
      entry.requested = null;
      entry.activity.stop();
    } else {
      entry.requested = null;
      entry.status = entry.status.withStopped(true);
      files.save(site, entry.status);
    }
  }

  @Override
  public <T> T withState(Site site, Callable<T> reader) throws Exception {
    return reader.call();
  }

  @Override
  public void copySitemap(Site site, String file, OutputStream out) throws IOException {
    String written =
        site(site.id())
            .map(view -> view.status().published())
            .map(SiteStatus.Published::folder)
            .orElse(null);
    Path own = site.job().sitemap().folder().resolve(file);
    Files.copy(
        written != null && Files.exists(Path.of(written, file)) ? Path.of(written, file) : own,
        out);
  }

  @Override
  public Sessions sessions() {
    return sessions;
  }
}
