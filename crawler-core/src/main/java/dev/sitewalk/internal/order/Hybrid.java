package dev.sitewalk.internal.order;

import dev.sitewalk.frontier.Discovery;
import dev.sitewalk.frontier.Frontier;
import java.util.BitSet;
import java.util.OptionalInt;

/**
 * As search engines are described to work: breadth-first for the important pages, then depth-first
 * for the hidden ones. Seeds that both missed come last, as with every frontier.
 */
final class Hybrid implements Frontier {
  private static final int IMPORTANT_CLICKS = 2;

  private final Frontier broad;
  private final Frontier deep;
  private final BitSet important = new BitSet();
  private int broadBudget;

  /** The first phase ends with the pages two clicks away, or with half of the page budget. */
  Hybrid(Frontier broad, Frontier deep, int maxPages) {
    this.broad = broad;
    this.deep = deep;
    this.broadBudget = maxPages - maxPages / 2;
  }

  @Override
  public void add(Discovery discovery) {
    if (broadBudget == 0) {
      deep.add(discovery);
      return;
    }
    discovery.candidates().stream()
        .filter(link -> link.clicks() <= IMPORTANT_CLICKS)
        .forEach(link -> important.set(link.id()));
    broad.add(discovery);
  }

  /** In the second phase, what the first left in its queue are the roots to dive from. */
  @Override
  public OptionalInt next() {
    OptionalInt next = deep.next();
    if (next.isEmpty()) {
      next = broad.next();
    }
    if (broadBudget > 0 && next.isPresent()) {
      broadBudget = important.get(next.getAsInt()) ? broadBudget - 1 : 0;
    }
    return next;
  }
}
