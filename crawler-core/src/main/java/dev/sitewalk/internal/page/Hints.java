package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.PageUrl;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What a run has learned of how to read a page.
 *
 * @param withoutIds drops session ids from a link
 * @param varyingSlots where pages of its kind have text that differs on every load
 */
public record Hints(UnaryOperator<PageUrl> withoutIds, Set<Integer> varyingSlots) {
  public static final Hints NONE = new Hints(url -> url, Set.of());
}
