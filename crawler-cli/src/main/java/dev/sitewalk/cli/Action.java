package dev.sitewalk.cli;

/** A command, once picocli has filled in its options. */
interface Action {
  /** The command's work. It returns the exit code. */
  interface Task {
    int run() throws InterruptedException;
  }

  /**
   * Checks all that can be checked without a request.
   *
   * @throws IllegalArgumentException for bad usage
   */
  Task prepare(Context context);

  /** Returns whether the task never ends, so that several sites' tasks must run side by side. */
  default boolean runsForEver() {
    return false;
  }
}
