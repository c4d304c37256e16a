package dev.sitewalk.internal.order;

import dev.sitewalk.frontier.Candidate;
import dev.sitewalk.frontier.Discovery;
import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.internal.store.IdDeque;
import java.util.OptionalInt;

/** A queue: each URL joins it once, when first found. */
final class BreadthFirst implements Frontier {
  private final IdDeque queue;

  BreadthFirst(IdDeque queue) {
    this.queue = queue;
  }

  @Override
  public void add(Discovery discovery) {
    for (Candidate candidate : discovery.candidates()) {
      if (candidate.isNew()) {
        queue.addLast(candidate.id());
      }
    }
  }

  @Override
  public OptionalInt next() {
    return queue.isEmpty() ? OptionalInt.empty() : OptionalInt.of(queue.pollFirst());
  }

  @Override
  public boolean isFirstInFirstOut() {
    return true;
  }
}
