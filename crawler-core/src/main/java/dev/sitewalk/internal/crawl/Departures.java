package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.graph.LinkGraph;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Lister;
import dev.sitewalk.internal.notfound.Soft404s;
import dev.sitewalk.internal.record.Recorder;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.KnownViews;
import dev.sitewalk.internal.visit.Checks;
import dev.sitewalk.internal.visit.Visit;
import dev.sitewalk.options.CrawlOptions;
import java.util.BitSet;
import java.util.Iterator;

/**
 * Asks once for each published URL that nothing leads to any more, so that a page that was deleted,
 * one that has moved and one that is merely orphaned can be told apart.
 */
record Departures(
    LinkGraph graph, Checks checks, Soft404s soft404s, Recorder recorder, Pipeline pipeline) {
  private static final int MAX_FAILURES_IN_A_ROW = 10;

  /** After a crawl that a limit cut short, they may simply not have been reached. */
  Lister.Departed ask(IntColumn published, Verdicts verdicts) throws InterruptedException {
    Lister.Departed departed = new Lister.Departed(new BitSet(), new BitSet());
    Iterator<Row> rows =
        published
            .ids()
            .filter(id -> !verdicts.isMet(id) && graph.scope().refusal(id) == null)
            .mapToObj(id -> recorder.unvisited(graph.store().row(id)))
            .filter(row -> KnownViews.parameterOf(row.url()) == null)
            .iterator();
    if (!rows.hasNext()
        || verdicts.isCutShort()
        || graph.options().maxPages() != CrawlOptions.UNLIMITED) {
      return departed;
    }
    int threads = graph.options().http().concurrency();
    try (Workers workers =
        new Workers(threads, row -> soft404s.check(checks.revisit(row)), pipeline::cancelAll)) {
      int inFlight = 0;
      int failures = 0;
      while ((inFlight > 0 || rows.hasNext())
          && failures < MAX_FAILURES_IN_A_ROW
          && !pipeline.waits().isTimeUp()) {
        if (inFlight < threads && rows.hasNext()) {
          workers.submit(rows.next());
          inFlight++;
          continue;
        }
        Visit visit = workers.poll(Progress.TICK);
        if (visit != null) {
          inFlight--;
          failures = take(visit, departed) ? 0 : failures + 1;
        }
      }
    }
    return departed;
  }

  /**
   * An orphan's content is not stored: no review of dates has seen it. Returns false for a failure.
   */
  private boolean take(Visit visit, Lister.Departed departed) {
    Row found = recorder.preview(visit);
    if (found.fault() != null) {
      return false;
    }
    departed.asked().set(found.id());
    if (found.content() == null) {
      recorder.record(visit);
      departed.gone().set(found.id());
    }
    return true;
  }
}
