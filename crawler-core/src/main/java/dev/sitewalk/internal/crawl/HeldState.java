package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.history.LockedState;
import dev.sitewalk.internal.history.RunLog;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Run;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The state that a run works in, and how each way of ending is entered there.
 *
 * @param lock null for temporary state
 */
record HeldState(SiteState state, @Nullable LockedState lock) implements AutoCloseable {
  /** Returns where large bodies go, or null for the temp folder. */
  @Nullable Path spool() {
    return lock == null ? null : lock.spool();
  }

  void failToStart(CrawlException failure, Instant now) {
    if (lock != null) {
      lock.undoStart();
      note(
          failure,
          () -> {
            state.rollBack();
            new RunLog(state).addFailure(now, failure.message());
          });
    }
  }

  /** Ends a run that failed or was refused. */
  void end(int run, Run.Outcome outcome, CrawlException failure, Instant now) {
    if (lock != null) {
      lock.undoFreshStart();
    }
    note(failure, () -> new RunLog(state).end(run, outcome, now, failure.message()));
  }

  /** Lets a run take effect. */
  void accept(int run, Instant now) {
    new RunLog(state).end(run, Run.Outcome.ACCEPTED, now, null);
    state.commit();
    if (lock != null) {
      lock.keep();
    }
  }

  @Override
  public void close() {
    if (lock != null) {
      lock.close();
    } else {
      state.close();
    }
  }

  /**
   * If the state cannot take the note, as on a full disk, it is still the first failure that the
   * user must hear of.
   */
  private void note(CrawlException failure, Runnable note) {
    try {
      note.run();
      state.commit();
    } catch (CrawlException | IllegalStateException e) {
      failure.addSuppressed(e);
    }
  }
}
