package dev.sitewalk.cli;

/** The exit codes. */
final class Exit {
  static final int DONE = 0;

  /** The old sitemap is untouched. */
  static final int FAILED = 1;

  static final int USAGE = 2;

  /** Published, but some pages could not be fetched. */
  static final int INCOMPLETE = 3;

  static final int INTERRUPTED = 130;

  private Exit() {}

  /** Returns the more serious of two outcomes. */
  static int worse(int one, int other) {
    return one == DONE || (one == INCOMPLETE && other != DONE) ? other : one;
  }
}
