package dev.sitewalk.cli;

import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.options.Address;
import java.util.Optional;

/** A command, once picocli has filled in its options. */
interface Action {
  /** The command's work. It returns the exit code. */
  interface Task {
    int run() throws InterruptedException;
  }

  /**
   * Checks all that can be checked without a request.
   *
   * @throws UsageException for bad usage
   */
  Task prepare(Context context);

  /** Returns the site that would be sent a login, if there is one. */
  default Optional<Address> loginTarget() {
    return Optional.empty();
  }
}
