package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.graph.LinkGraph;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Lister;
import dev.sitewalk.internal.notfound.Soft404s;
import dev.sitewalk.internal.record.Recorder;
import dev.sitewalk.internal.store.IdDeque;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.RedirectChain;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.KnownViews;
import dev.sitewalk.internal.visit.Checks;
import dev.sitewalk.internal.visit.Visit;
import dev.sitewalk.options.CrawlOptions;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Asks once for each published URL that nothing leads to any more, so that a page that was deleted,
 * one that has moved and one that is merely orphaned can be told apart.
 */
record Departures(
    LinkGraph graph, Checks checks, Soft404s soft404s, Recorder recorder, Pipeline pipeline) {
  private static final int MAX_FAILURES_IN_A_ROW = 10;

  /**
   * Requests the published URLs that the crawl did not meet. Under a page budget, or after a crawl
   * that was cut short, it requests none, since they may simply not have been reached.
   *
   * @param thorough whether to ask in those cases too, and to follow their redirects to the end
   */
  Lister.Departed ask(IntStream published, Verdicts verdicts, boolean thorough)
      throws InterruptedException {
    Lister.Departed departed = new Lister.Departed(new BitSet(), new BitSet());
    IdDeque waiting = graph.store().newDeque();
    IntColumn hops = new IntColumn();
    IntPredicate isDue =
        id -> hops.get(id) == 0 && !verdicts.isMet(id) && graph.scope().refusal(id) == null;
    if (thorough
        || (!verdicts.isCutShort() && graph.options().maxPages() == CrawlOptions.UNLIMITED)) {
      published
          .filter(isDue)
          .filter(id -> KnownViews.parameterOf(graph.store().url(id)) == null)
          .forEach(
              id -> {
                hops.set(id, 1);
                waiting.addLast(id);
              });
    }
    if (waiting.isEmpty()) {
      return departed;
    }
    int threads = graph.options().http().concurrency();
    try (Workers workers =
        new Workers(threads, row -> soft404s.check(checks.revisit(row)), pipeline::cancelAll)) {
      int inFlight = 0;
      int failures = 0;
      while ((inFlight > 0 || !waiting.isEmpty())
          && failures < MAX_FAILURES_IN_A_ROW
          && !pipeline.waits().isTimeUp()) {
        if (inFlight < threads && !waiting.isEmpty()) {
          workers.submit(recorder.unvisited(graph.store().row(waiting.pollFirst())));
          inFlight++;
          continue;
        }
        Visit visit = workers.poll(Progress.TICK);
        if (visit != null) {
          inFlight--;
          Row found = recorder.preview(visit);
          failures = take(visit, found, departed) ? 0 : failures + 1;
          int next =
              thorough && departed.gone().get(found.id()) ? found.answer().redirectTarget() : 0;
          if (next != 0 && isDue.test(next) && hops.get(found.id()) <= RedirectChain.MAX_HOPS) {
            hops.set(next, hops.get(found.id()) + 1);
            waiting.addLast(next);
          }
        }
      }
    }
    return departed;
  }

  /**
   * Notes the answer, and returns false if the request failed. A page that still exists is not
   * stored, because the review of dates is over and has not seen it.
   */
  private boolean take(Visit visit, Row found, Lister.Departed departed) {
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
