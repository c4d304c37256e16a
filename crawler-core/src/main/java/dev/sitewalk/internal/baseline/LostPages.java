package dev.sitewalk.internal.baseline;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.store.IntColumn;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Marks the live URLs that a new site answers with "not found", or sends to its start page for want
 * of a better place. A 410 says that the page was removed on purpose.
 */
public final class LostPages {
  private static final String REMEMBERED = "lost pages";
  private static final int MANY_SENT_TO_THE_START = 4;
  private static final int REMOVED_ON_PURPOSE = 410;

  private final IntColumn published;
  private final IntColumn lostBefore;

  /** Asks the baseline which of some URLs it still has. */
  public interface LiveCheck {
    IntPredicate stillLive(List<Integer> ids);
  }

  /**
   * Takes the URLs to look at.
   *
   * @param published those of the last sitemap
   * @param lastRun where the last accepted run has {@link #save}d those that it found lost. They
   *     stay lost for as long as they are live, so a second try of a build fails like the first.
   */
  public LostPages(IntColumn published, @Nullable Bucket lastRun) {
    this.published = published;
    this.lostBefore = lastRun == null ? new IntColumn() : lastRun.column(REMEMBERED);
  }

  public IntStream candidates() {
    return IntStream.concat(published.ids(), lostBefore.ids().filter(id -> published.get(id) == 0));
  }

  /** {@code unknownGoesToStart} says that the site sends any unknown address to its start page. */
  public void mark(Listing listing, boolean unknownGoesToStart, LiveCheck baseline) {
    Verdicts verdicts = listing.verdicts();
    IntPredicate sentToStart =
        id ->
            verdicts.redirects(id)
                && !verdicts.isStart(id)
                && verdicts.isStart(verdicts.destination(id));
    boolean many =
        unknownGoesToStart || candidates().filter(sentToStart).count() >= MANY_SENT_TO_THE_START;
    IntPredicate lost =
        id ->
            isNotFound(listing, verdicts.destination(id))
                || (sentToStart.test(id) && (many || lostBefore.get(id) != 0));
    List<Integer> earlier =
        candidates().filter(id -> published.get(id) == 0).filter(lost).boxed().toList();
    IntPredicate live = earlier.isEmpty() ? id -> false : baseline.stillLive(earlier);
    candidates()
        .filter(lost)
        .forEach(id -> verdicts.markIf(id, Mark.LOST, published.get(id) != 0 || live.test(id)));
    Successors.find(listing);
  }

  public static void save(Verdicts verdicts, Bucket run) {
    run.setColumn(REMEMBERED, IntColumn.of(verdicts.ids(Mark.LOST)));
  }

  private static boolean isNotFound(Listing listing, int id) {
    return listing.verdicts().isDead(id)
        && !listing.verdicts().has(id, Mark.CLOSED)
        && listing.store().row(id).status() != REMOVED_ON_PURPOSE;
  }
}
