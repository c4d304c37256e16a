package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.options.CrawlOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Decides which URLs are asked for now, and which are answered from the store: by resuming, {@code
 * --adaptive} or {@code --max-time}.
 */
final class RefetchPolicy {
  private final CrawlOptions options;
  private final Recorder recorder;
  private final PageReader reader;
  private final RevisitPolicy revisits;
  private final @Nullable Instant deadline;
  private final BitSet hubs = new BitSet();
  private boolean putOff;
  private boolean progressed;

  RefetchPolicy(
      CrawlOptions options,
      Instant began,
      Duration roundGap,
      CrawlStore store,
      Recorder recorder,
      PageReader reader) {
    this.options = options;
    this.recorder = recorder;
    this.reader = reader;
    this.revisits = new RevisitPolicy(roundGap);
    this.deadline = options.maxTime() == null ? null : began.plus(options.maxTime());
    if (options.adaptive()) {
      Verdicts.load(store).ids(Mark.HUB).forEach(hubs::set);
    }
  }

  boolean needsRequest(Row row) {
    return !recorder.isAnswered(row) && isDue(row);
  }

  boolean isTimeUp() {
    return deadline != null && !options.clock().instant().isBefore(deadline);
  }

  /** Notes a URL that time did not allow to be asked for. */
  void notePutOff() {
    putOff = true;
  }

  void noteAnswer(FetchResult result) {
    progressed |= result.status() != 0 && !result.isTransient();
  }

  /**
   * Returns whether the next run should go on with this one. If a few hanging pages used up the
   * time, it would never see the rest again.
   */
  boolean isWorthResuming() {
    return putOff && progressed;
  }

  private boolean isDue(Row row) {
    PageRecord known = row.record();
    PageRecord.Content content = row.content();
    // Redirects and errors have no history to judge by, and cost little.
    if (!options.adaptive()
        || known == null
        || content == null
        || known.fault() != null
        || !reader.canReuse(content)) {
      return true;
    }
    return revisits.isDue(
        content.history().rate(),
        hubs.get(row.id()),
        Duration.between(known.checked(), options.clock().instant()));
  }
}
