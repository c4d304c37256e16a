package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.record.Recorder;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.visit.Visit;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The crawl: take a URL from the frontier, have a worker fetch and parse it, store the result, and
 * offer its links. The {@link ReorderBuffer} does that last step, in the order in which the URLs
 * were taken.
 *
 * <p>A URL whose answer is in the store already is replayed from there. That one rule is how a
 * crawl resumes, with any frontier and in the same order.
 */
final class CrawlLoop {
  private final Scheduler scheduler;
  private final ReorderBuffer order;
  private final Predicate<Row> needsRequest;
  private final Workers workers;
  private final Recorder recorder;
  private final Reviews reviews;
  private final TimeLimit time;
  private final Progress progress;
  private final Map<Integer, Row> inFlight = new LinkedHashMap<>();
  private final BitSet visited = new BitSet();
  private boolean interrupted;

  CrawlLoop(
      Scheduler scheduler,
      ReorderBuffer order,
      Predicate<Row> needsRequest,
      Workers workers,
      Recorder recorder,
      Reviews reviews,
      TimeLimit time,
      Progress progress) {
    this.scheduler = scheduler;
    this.order = order;
    this.needsRequest = needsRequest;
    this.workers = workers;
    this.recorder = recorder;
    this.reviews = reviews;
    this.time = time;
    this.progress = progress;
  }

  /**
   * Crawls until a walk of the stored links misses nothing, or the budget is spent. Returns that
   * walk, or null if a review has ended the round.
   */
  @Nullable LinkGraphWalk run() throws InterruptedException {
    do {
      drain();
      if (interrupted) {
        return null;
      }
      progress.commit();
    } while (scheduler.refill(visited::get));
    return scheduler.finalWalk();
  }

  private void drain() throws InterruptedException {
    while (!interrupted) {
      boolean busy = inFlight.size() >= order.window();
      Row next = !busy && order.hasRoom() ? scheduler.take(!order.isEmpty()) : null;
      if (next != null) {
        begin(next);
      } else if (order.isEmpty()) {
        return;
      } else if (busy || !order.offerLinksOfFirst()) {
        awaitOne();
      }
      progress.tick(scheduler.waiting() + inFlight.size(), scheduler::busiestKinds);
    }
  }

  private void begin(Row row) {
    order.taken(row.id());
    if (!needsRequest.test(row)) {
      finish(row);
    } else if (time.isUp()) {
      stopFetching(true);
      finish(row);
    } else {
      inFlight.put(row.id(), row);
      workers.submit(recorder.unvisited(row));
    }
  }

  private void awaitOne() throws InterruptedException {
    Visit visit = workers.poll(Progress.TICK);
    if (visit != null && visit.result().isOutOfTime()) {
      stopFetching(true);
    } else if (visit != null && reviews.hasSessionIds(visit)) {
      workers.submit(visit.before());
    } else if (visit != null) {
      inFlight.remove(visit.before().id());
      Row row = recorder.record(visit);
      finish(row);
      time.noteAnswer(visit.result());
      interrupted = reviews.interrupts(visit, row);
    }
    if (!inFlight.isEmpty() && time.isUp()) {
      stopFetching(workers.hasUnstarted());
    }
  }

  /** From here on the walk goes on through what the store knows. */
  private void stopFetching(boolean unasked) {
    time.noteStop(unasked);
    if (!inFlight.isEmpty()) {
      workers.close();
      inFlight.values().forEach(this::finish);
      inFlight.clear();
    }
  }

  /** Takes a page as visited. It has no record only if time ran out before its first visit. */
  private void finish(Row row) {
    if (row.record() != null) {
      visited.set(row.id());
      progress.count(row);
    }
    order.finished(row);
  }
}
