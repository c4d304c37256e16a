package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.graph.Survey;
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

  private final Session session;
  private final Timetable timetable;
  private final Agenda agenda;
  private final Workers workers;
  private final Heartbeat heartbeat;
  private final OutageWatch outages;
  private final Set<Integer> inFlight = new LinkedHashSet<>();
  private final BitSet visited = new BitSet();
  private final TakingOrder order;
  private final int window;
  private boolean timeUp;

  CrawlLoop(Session session, Agenda agenda, Workers workers, int concurrency, boolean exactOrder) {
    this.session = session;
    this.timetable = session.timetable();
    this.agenda = agenda;
    this.workers = workers;
    this.heartbeat = new Heartbeat(session, TICK);
    this.outages = new OutageWatch(session.fetcher(), session.startPage(), session::commit);
    this.order = new TakingOrder(session.store(), exactOrder, agenda::offerLinks);
    // Only a queue can say what comes after a page whose links are not known yet.
    boolean queue = agenda.isFirstInFirstOut();
    this.window =
        concurrency == 1 || (exactOrder && !queue)
            ? 1
            : concurrency * (queue ? AHEAD_PER_WORKER : 2);
  }

  /** Crawls until the survey of the stored links misses nothing, or the budget is spent. */
  Survey run() throws InterruptedException {
    agenda.offerRoots(session.roots());
    drain();
    agenda.offerRoots(session.seeds());
    while (true) {
      drain();
      Survey survey = session.survey(visited::get);
      if (!agenda.hasBudget() || !agenda.offerMissing(survey)) {
        return survey;
      }
    }
  }

  private void drain() throws InterruptedException {
    while (true) {
      int id = inFlight.size() < window ? agenda.take() : IdDeque.NONE;
      if (id != IdDeque.NONE) {
        begin(session.store().row(id));
      } else if (inFlight.isEmpty()) {
        outages.checkAtEnd();
        return;
      } else {
        awaitOne();
      }
      heartbeat.beat(agenda.waiting() + inFlight.size());
    }
  }

  private void begin(Row row) {
    order.taken(row.id());
    if (!timetable.needsRequest(row)) {
      finish(row);
    } else if (timetable.isTimeUp()) {
      stopFetching();
      timetable.notePutOff();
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
      finish(session.record(visit));
      timetable.noteAnswer(visit.result());
      outages.observe(visit);
    }
    if (!inFlight.isEmpty() && timetable.isTimeUp()) {
      stopFetching();
    }
  }

  /** From here on the walk goes on through what the store knows. */
  private void stopFetching() {
    if (!timeUp) {
      timeUp = true;
      session
          .listener()
          .onNotice("--max-time is up. Pages not reached keep their last known facts.");
      if (workers.hasUnstarted()) {
        timetable.notePutOff();
      }
      workers.close();
      inFlight.forEach(id -> finish(session.store().row(id)));
      inFlight.clear();
    }
  }

  /** Takes a page as visited. It has no record only if time ran out before its first visit. */
  private void finish(Row row) {
    if (row.record() != null) {
      visited.set(row.id());
      heartbeat.count(row.record());
    }
    order.finished(row);
  }
}
