package dev.sitewalk.internal.record;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Fault;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.visit.Visit;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.Wall;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/** Stores this run's visits, each merged with what the accepted runs knew of its URL. */
public final class Recorder {
  private final CrawlStore store;
  private final Merger merger;
  private final CrawlListener listener;
  private final BitSet recorded = new BitSet();
  private final Set<Long> wallSigns = new HashSet<>();

  public Recorder(CrawlStore store, Merger merger, CrawlListener listener) {
    this.store = store;
    this.merger = merger;
    this.listener = listener;
  }

  /** Returns whether the URL has been asked for since this process took up the run. */
  public boolean hasRecorded(int id) {
    return recorded.get(id);
  }

  /** Returns a row without what this run has found, which is how a visit must start from it. */
  public Row unvisited(Row row) {
    return row.record() != null && row.record().run() == store.run()
        ? store.before().row(row.id())
        : row;
  }

  public Row record(Visit visit) {
    Row row = put(preview(visit));
    listener.onFetched(row.url().toString(), visit.result().status());
    return row;
  }

  /** Returns the row that a visit would give. */
  public Row preview(Visit visit) {
    return new Row(
        visit.before().id(), visit.before().url(), merger.merge(visit).withMillis(visit.millis()));
  }

  /** Takes a visit back, so that the URL is asked for again. */
  public void forget(int id) {
    store.remove(id);
    recorded.clear(id);
  }

  /**
   * Replaces what this run found of a URL with a wall, and returns true, unless the page has been
   * behind one for too long.
   */
  public boolean wall(Row found, Wall.Kind kind, String message, long sign) {
    Row before = unvisited(found);
    PageRecord walled =
        merger.walled(
            before,
            found.answer().status(),
            kind,
            message,
            sign,
            requireNonNull(found.record()).checked());
    if (walled != null) {
      put(new Row(found.id(), found.url(), walled));
    }
    return walled != null;
  }

  /** Replaces what this run has made of a page's changes. */
  public Row redate(Row found, History history) {
    Row row = new Row(found.id(), found.url(), requireNonNull(found.record()).withHistory(history));
    store.put(row);
    return row;
  }

  /** Has a page asked for without validators for a while. */
  public void doubt(Row found) {
    PageRecord record = requireNonNull(found.record());
    store.put(new Row(found.id(), found.url(), record.withFreshness(record.freshness().doubted())));
  }

  /** Returns whether this run has met a wall with this {@link Signature}. */
  public boolean isWall(long sign) {
    return wallSigns.contains(sign);
  }

  private Row put(Row row) {
    store.put(row);
    recorded.set(row.id());
    Fault fault = row.fault();
    if (fault != null && fault.sign() != 0) {
      wallSigns.add(fault.sign());
    }
    return row;
  }
}
