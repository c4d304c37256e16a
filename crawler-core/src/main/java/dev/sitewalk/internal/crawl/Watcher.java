package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.visit.Visit;

/** Hears of each answer as it is recorded, and may send the crawl round again. */
interface Watcher {
  /** Returns true to end this round, because visits are to be taken back. */
  boolean interrupts(Visit visit, Row row, int queued) throws InterruptedException;
}
