package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.record.Recorder;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.visit.Visitor;
import dev.sitewalk.options.CrawlOptions;
import java.time.Clock;
import java.time.Duration;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Decides which URLs are asked for now, and which are answered from the store. */
final class RefetchPolicy {
  private final Recorder recorder;
  private final Visitor visitor;
  private final @Nullable RevisitPolicy revisits;
  private final BitSet hubs;
  private final boolean loggedIn;
  private final Clock clock;

  /** With no {@code revisits}, every known page is due. */
  RefetchPolicy(
      CrawlOptions options,
      Recorder recorder,
      Visitor visitor,
      @Nullable RevisitPolicy revisits,
      BitSet hubs) {
    this.recorder = recorder;
    this.visitor = visitor;
    this.revisits = revisits;
    this.hubs = hubs;
    this.loggedIn = !options.credentials().isEmpty();
    this.clock = options.clock();
  }

  /** The answers of runs from {@code freshFrom} on need not be asked for again. */
  boolean needsRequest(Row row, int freshFrom) {
    PageRecord known = row.record();
    return known == null
        || (!recorder.hasRecorded(row.id())
            && !isFresh(row, known, freshFrom)
            && isDue(row, known));
  }

  /**
   * What failed before an interruption is asked again, and so is what an expired login may have
   * caused.
   */
  private boolean isFresh(Row row, PageRecord known, int freshFrom) {
    Content content = row.content();
    return known.run() >= freshFrom
        && known.fault() == null
        && (content == null ? !loggedIn : visitor.canReuse(content));
  }

  private boolean isDue(Row row, PageRecord known) {
    Content content = row.content();
    // Redirects and errors have no history to judge by, and cost little.
    return revisits == null
        || content == null
        || known.fault() != null
        || !visitor.canReuse(content)
        || revisits.isDue(
            known.history().rate(),
            hubs.get(row.id()),
            Duration.between(known.checked(), clock.instant()));
  }
}
