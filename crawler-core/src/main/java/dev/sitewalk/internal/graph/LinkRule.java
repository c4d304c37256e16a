package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.Row;

/**
 * One rule on which URLs are not worth fetching. It learns from pages in the order in which a walk
 * or a crawl meets them.
 */
interface LinkRule {
  /** Takes note of a page, before its links. */
  default void visited(Row page) {}

  /**
   * Takes note of a link that may be followed. {@code first} says whether it is the first to its
   * target.
   */
  default void linked(int source, int target, LinkKind kind, boolean first) {}

  Decision decide(Row next);

  /** Returns whether a link of this kind overturns the rule's refusal of its target. */
  default boolean yieldsTo(LinkKind kind) {
    return false;
  }
}
