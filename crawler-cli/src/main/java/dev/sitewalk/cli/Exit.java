package dev.sitewalk.cli;

import java.util.List;

/** The exit codes. */
final class Exit {
  static final int DONE = 0;

  /** The old sitemap is untouched. */
  static final int FAILED = 1;

  static final int USAGE = 2;

  /** Published, but some pages could not be fetched. */
  static final int INCOMPLETE = 3;

  /** The files are written, but a finding of {@code --fail-on} has stopped all that follows. */
  static final int FINDINGS = 4;

  static final int INTERRUPTED = 130;

  private Exit() {}

  /** Returns the more serious of two outcomes. */
  static int worse(int one, int other) {
    List<Integer> order = List.of(DONE, INCOMPLETE, FINDINGS, FAILED);
    return order.indexOf(other) > order.indexOf(one) ? other : one;
  }
}
