package dev.sitewalk.internal.store;

import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Walks stored redirects, forwards to their end or back to the page that holds the link. */
public final class RedirectChain {
  public static final int MAX_HOPS = 20;

  private RedirectChain() {}

  /**
   * Returns a URL and, for as long as they redirect, those that {@code step} leads to. A loop ends
   * one hop past the limit.
   */
  public static IntStream from(int id, IntPredicate redirects, IntUnaryOperator step) {
    return IntStream.iterate(id, at -> at != 0, at -> redirects.test(at) ? step.applyAsInt(at) : 0)
        .limit(MAX_HOPS + 2);
  }

  /** Returns the last URL of {@link #from}, or 0 for 0. */
  public static int end(int id, IntPredicate redirects, IntUnaryOperator step) {
    return redirects.test(id) ? from(id, redirects, step).reduce(0, (before, next) -> next) : id;
  }
}
