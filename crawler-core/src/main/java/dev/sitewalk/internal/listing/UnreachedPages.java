package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.result.Reason;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Finds out why published pages were not reached, where that is not because their links are gone.
 */
public final class UnreachedPages {
  private static final int LONGEST_WAY = 1000;

  private UnreachedPages() {}

  /**
   * {@code earlier} gives the verdicts behind the last sitemap; empty ones if those are not kept.
   */
  public static void mark(Verdicts verdicts, Supplier<Verdicts> earlier) {
    int[] missed =
        verdicts
            .ids(Reason.UNLINKED)
            .filter(id -> verdicts.has(id, Mark.REMOVED) && !verdicts.has(id, Mark.SEED))
            .toArray();
    if (missed.length == 0) {
      return;
    }
    Verdicts then = earlier.get();
    boolean cutShort = verdicts.isCutShort();
    for (int id : missed) {
      int known =
          IntStream.iterate(then.referrer(id), step -> step != 0, then::referrer)
              .limit(LONGEST_WAY)
              .filter(
                  step ->
                      verdicts.gate(step) != 0
                          || (verdicts.isMet(step) && verdicts.reason(step) != Reason.UNLINKED))
              .findFirst()
              .orElse(0);
      boolean closed =
          known != 0 && !verdicts.has(known, Mark.FETCHED) && !verdicts.has(known, Mark.DEPARTED);
      verdicts.setGate(
          id,
          verdicts.reason(known) == Reason.UNLINKED ? verdicts.gate(known) : closed ? known : 0);
      verdicts.markIf(id, Mark.MAY_LIE_BEYOND_LIMIT, cutShort);
    }
  }
}
