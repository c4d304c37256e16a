package dev.sitewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Callable;

/** Waits for something that another process or thread will bring about. */
final class Await {
  private Await() {}

  static void until(String what, Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      assertThat(tries).as("waiting for " + what).isLessThan(3000);
      Thread.sleep(40);
    }
  }
}
