package dev.sitewalk.internal.visit;

import dev.sitewalk.internal.browser.RenderTrials;
import dev.sitewalk.internal.page.Hints;
import dev.sitewalk.internal.session.SessionIds;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.url.PageUrl;
import java.util.BitSet;

/** What a run has learned so far of how to read its site's pages. */
public record Learned(
    SessionIds ids, VaryingSlots varying, SecondLoads secondLoads, RenderTrials renderTrials) {
  /** {@code bucket} keeps what a resume needs. */
  public Learned(Bucket bucket, BitSet listedBefore) {
    this(
        new SessionIds(),
        new VaryingSlots(bucket),
        new SecondLoads(listedBefore),
        new RenderTrials(bucket));
  }

  Hints hintsFor(PageUrl url) {
    return new Hints(ids::drop, varying.slotsOf(url));
  }
}
