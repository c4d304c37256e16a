package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.graph.LinkGraph;
import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.PageKind;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A breadth-first crawl with no budget takes the very steps of the {@link LinkGraphWalk}. So it is
 * that walk, and usually needs no second one.
 */
final class WalkScheduler implements Scheduler {
  private final LinkGraph graph;
  private final BitSet followed = new BitSet();
  private LinkGraphWalk walk;
  private boolean inOrder = true;

  WalkScheduler(LinkGraph graph) {
    this.graph = graph;
    this.walk = new LinkGraphWalk(graph, followed::get);
  }

  @Override
  public @Nullable Row take(boolean mayWait) {
    return walk.take(mayWait);
  }

  @Override
  public void offerLinks(Row page) {
    followed.set(page.id());
    walk.follow(page);
  }

  @Override
  public void noteDisorder() {
    inOrder = false;
  }

  @Override
  public boolean refill(IntPredicate visited) {
    if (walk.refill()) {
      return true;
    }
    walk = inOrder ? walk.finish() : graph.walk(visited);
    return false;
  }

  /**
   * Returns the walk. It may have reached pages that were not fetched, if a page stalled, or if a
   * shorter path brought pages within the depth limit.
   */
  @Override
  public LinkGraphWalk finalWalk() {
    return walk;
  }

  @Override
  public boolean isFirstInFirstOut() {
    return true;
  }

  @Override
  public List<PageKind> busiestKinds() {
    return walk.busiestKinds();
  }

  @Override
  public int waiting() {
    return walk.waiting();
  }
}
