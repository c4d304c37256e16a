package dev.sitewalk.internal.order;

import dev.sitewalk.frontier.Candidate;
import dev.sitewalk.frontier.Discovery;
import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.internal.store.IdDeque;
import java.util.List;
import java.util.OptionalInt;

/**
 * A stack. A URL that is already waiting is pushed again, as recursion would visit it from the
 * deeper page.
 */
final class DepthFirst implements Frontier {
  private final IdDeque stack;

  DepthFirst(IdDeque stack) {
    this.stack = stack;
  }

  @Override
  public void add(Discovery discovery) {
    List<Candidate> candidates = discovery.candidates();
    for (int i = candidates.size() - 1; i >= 0; i--) {
      stack.addLast(candidates.get(i).id());
    }
  }

  @Override
  public OptionalInt next() {
    return stack.isEmpty() ? OptionalInt.empty() : OptionalInt.of(stack.pollLast());
  }
}
