package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.store.IdDeque;
import dev.sitewalk.internal.store.Row;
import java.time.Duration;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The crawl: take a URL from the frontier, have a worker fetch and parse it, store the result, and
 * offer its links.
 *
 * <p>A URL whose answer is in the store already is replayed from there. That one rule is how a
 * crawl resumes, with any frontier and in the same order.
 */
final class CrawlLoop {
  private static final Duration TICK = Duration.ofMillis(100);
  private static final int AHEAD_PER_WORKER = 8;

  private final CrawlRun crawlRun;
  private final RefetchPolicy refetchPolicy;
  private final Scheduler scheduler;
  private final Workers workers;
  private final ProgressTicker ticker;
  private final OutageDetector outages;
  private final Set<Integer> inFlight = new LinkedHashSet<>();
  private final BitSet visited = new BitSet();
  private final ReorderBuffer order;
  private final int window;
  private boolean timeUp;

  CrawlLoop(
      CrawlRun crawlRun,
      Scheduler scheduler,
      Workers workers,
      int concurrency,
      boolean exactOrder) {
    this.crawlRun = crawlRun;
    this.refetchPolicy = crawlRun.refetchPolicy();
    this.scheduler = scheduler;
    this.workers = workers;
    this.ticker = new ProgressTicker(crawlRun, TICK);
    this.outages = new OutageDetector(crawlRun.fetcher(), crawlRun.startPage(), crawlRun::commit);
    this.order = new ReorderBuffer(crawlRun.store(), exactOrder, scheduler::offerLinks);
    // Only a queue can say what comes after a page whose links are not known yet.
    boolean queue = scheduler.isFirstInFirstOut();
    this.window =
        concurrency == 1 || (exactOrder && !queue)
            ? 1
            : concurrency * (queue ? AHEAD_PER_WORKER : 2);
  }

  /** Crawls until the walk of the stored links misses nothing, or the budget is spent. */
  LinkGraphWalk run() throws InterruptedException {
    scheduler.offerRoots(crawlRun.roots());
    drain();
    scheduler.offerRoots(crawlRun.seeds());
    while (true) {
      drain();
      LinkGraphWalk walk = crawlRun.walk(visited::get);
      if (!scheduler.hasBudget() || !scheduler.offerMissing(walk)) {
        return walk;
      }
    }
  }

  private void drain() throws InterruptedException {
    while (true) {
      int id = inFlight.size() < window ? scheduler.take() : IdDeque.NONE;
      if (id != IdDeque.NONE) {
        begin(crawlRun.store().row(id));
      } else if (inFlight.isEmpty()) {
        outages.checkAtEnd();
        return;
      } else {
        awaitOne();
      }
      ticker.beat(scheduler.waiting() + inFlight.size());
    }
  }

  private void begin(Row row) {
    order.taken(row.id());
    if (!refetchPolicy.needsRequest(row)) {
      finish(row);
    } else if (refetchPolicy.isTimeUp()) {
      stopFetching();
      refetchPolicy.notePutOff();
      finish(row);
    } else {
      inFlight.add(row.id());
      workers.submit(row);
    }
  }

  private void awaitOne() throws InterruptedException {
    Visit visit = workers.poll(TICK);
    if (visit != null) {
      inFlight.remove(visit.before().id());
      finish(crawlRun.record(visit));
      refetchPolicy.noteAnswer(visit.result());
      outages.observe(visit);
    }
    if (!inFlight.isEmpty() && refetchPolicy.isTimeUp()) {
      stopFetching();
    }
  }

  /** From here on the walk goes on through what the store knows. */
  private void stopFetching() {
    if (!timeUp) {
      timeUp = true;
      crawlRun
          .listener()
          .onNotice("--max-time is up. Pages not reached keep their last known facts.");
      if (workers.hasUnstarted()) {
        refetchPolicy.notePutOff();
      }
      workers.close();
      inFlight.forEach(id -> finish(crawlRun.store().row(id)));
      inFlight.clear();
    }
  }

  /** Takes a page as visited. It has no record only if time ran out before its first visit. */
  private void finish(Row row) {
    if (row.record() != null) {
      visited.set(row.id());
      ticker.count(row.record());
    }
    order.finished(row);
  }
}
