package dev.sitewalk.internal.graph;

import java.util.Set;

/**
 * Pages that repeat others in the same way and the same place.
 *
 * @param place the path prefix that they share, where the rule has one
 * @param parameters the names of the parameters that vary, where those are the cause
 */
record Family(TrapRule rule, String place, Set<String> parameters) {
  /** Returns the family whose unproductive links are counted together with this one's. */
  Family group() {
    return switch (rule) {
      case FRESH_ADDRESS, GROWING_PATH -> new Family(rule, "", Set.of());
      default -> new Family(rule, place, Set.of());
    };
  }
}
