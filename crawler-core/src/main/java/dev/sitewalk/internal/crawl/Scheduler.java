package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.PageKind;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What is left to do: which URL to visit next, and what its links add to that. */
interface Scheduler {
  /**
   * Returns the next URL to visit, or null.
   *
   * @param mayWait whether requests are under way, so that a URL can wait for the samples that may
   *     rule it out
   */
  @Nullable Row take(boolean mayWait);

  /** Offers the links of a visited page. */
  void offerLinks(Row page);

  /** Hears that the pages' links are not all offered in the order in which the pages were taken. */
  void noteDisorder();

  /** Looks for more to do once nothing is left to take. Returns whether there is anything. */
  boolean refill(IntPredicate visited);

  /** Returns the walk that has the last word, once {@link #refill} has found nothing. */
  LinkGraphWalk finalWalk();

  boolean isFirstInFirstOut();

  List<PageKind> busiestKinds();

  int waiting();
}
