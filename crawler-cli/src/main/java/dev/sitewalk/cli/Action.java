package dev.sitewalk.cli;

/** A command, once picocli has filled in its options. */
interface Action {
  /**
   * Does the command's work and returns the exit code.
   *
   * @throws IllegalArgumentException for bad usage
   */
  int run(Context context) throws InterruptedException;
}
