package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.record.Recorder;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Fault;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.UrlShape;
import dev.sitewalk.internal.visit.Visit;
import dev.sitewalk.internal.visit.Visitor;
import dev.sitewalk.internal.wall.RefusalMonitor;
import dev.sitewalk.internal.wall.WallReview;
import dev.sitewalk.options.CrawlOptions;
import java.util.BitSet;
import java.util.List;

/**
 * Everything that may take an answer back once other answers have shown what it was: during a round
 * of the loop, and after it.
 */
final class Reviews {
  private final CrawlStore store;
  private final Recorder recorder;
  private final Opening opening;
  private final RefusalMonitor refusals;

  private final WallReview walls;
  private final Visitor visitor;

  private final boolean live;
  private final CrawlOptions options;
  private BitSet toReadAgain = new BitSet();

  Reviews(
      CrawlRun.Setup setup,
      CrawlStore store,
      Visitor visitor,
      Recorder recorder,
      Opening opening,
      Pipeline pipeline) {
    this.store = store;

    this.recorder = recorder;
    this.opening = opening;
    this.options = setup.options();
    this.live = options.folder() == null;
    this.refusals =
        new RefusalMonitor(store, recorder, opening.checks(), pipeline, options, setup.listener());

    this.walls =
        new WallReview(
            store,
            recorder,
            opening.checks(),
            opening.profile(),
            opening.listedBefore(),
            opening.relaunched());
    this.visitor = visitor;
  }

  /** Takes the start URL, or one of its redirects. */
  void begin(Row start) {
    refusals.begin(start);
  }

  /** Returns true if a visit's links hold session ids, so that it must be made again. */
  boolean hasSessionIds(Visit visit) throws InterruptedException {
    return visitor.hasSessionIds(visit);
  }

  /** Hears of an answer. Returns true if the round must end. */
  boolean interrupts(Visit visit, Row row) throws InterruptedException {

    if (live && refusals.hasClosed(visit, row)) {
      return true;
    }
    toReadAgain = opening.learned().renderTrials().takeOverturned(store, recorder::hasRecorded);
    String family =
        live && options.detectTraps()
            ? opening.learned().varying().observe(visit, opening.checks())
            : null;
    if (family != null) {
      store.newAnswers().stream()
          .filter(id -> UrlShape.family(store.url(id)).equals(family))
          .forEach(toReadAgain::set);
    }
    return !toReadAgain.isEmpty();
  }

  /** Deals with what ended a round early. No request may be under way. */
  void afterInterruption() throws InterruptedException {
    if (toReadAgain.isEmpty()) {
      refusals.waitOut();
    } else {
      forget(toReadAgain);
      toReadAgain = new BitSet();
    }
  }

  private void forget(BitSet ids) {
    ids.stream().filter(id -> !opening.start().ids().contains(id)).forEach(recorder::forget);
  }

  /** Reviews a round that went to its end. Returns whether the crawl must go round again. */
  boolean afterRound(Verdicts verdicts) throws InterruptedException {
    boolean again = live && (refusals.review() || (!options.force() && walls.review(verdicts)));

    for (int id : again ? opening.start().ids() : List.<Integer>of()) {
      Fault fault = store.row(id).fault();
      if (fault != null && fault.wall() != null) {
        throw opening.failureAtStart(fault.wall());
      }
    }
    BitSet overturned =
        opening.learned().renderTrials().takeOverturned(store, recorder::hasRecorded);
    forget(overturned);
    return again || !overturned.isEmpty();
  }
}
