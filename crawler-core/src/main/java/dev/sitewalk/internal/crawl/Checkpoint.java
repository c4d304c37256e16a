package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.history.RunLog;
import dev.sitewalk.internal.store.SiteState;
import java.time.Clock;

/** Commits what a run has stored, with the time, which decides for how long it can be resumed. */
record Checkpoint(SiteState state, int run, Clock clock) {
  void commit() {
    new RunLog(state).touch(run, clock.instant());
    state.commit();
  }
}
