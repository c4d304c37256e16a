package dev.sitewalk.options;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * The passing of time, for pauses between requests. A test can supply one that does not really
 * wait. Called from many threads.
 */
public interface Timer {
  /** Real time. */
  Timer SYSTEM =
      new Timer() {
        @Override
        public long nanos() {
          return System.nanoTime();
        }

        @Override
        public void sleep(Duration span) throws InterruptedException {
          TimeUnit.NANOSECONDS.sleep(span.toNanos());
        }
      };

  /** Returns a reading that never goes back, as {@link System#nanoTime} does. */
  long nanos();

  /** Lets this much time pass. */
  void sleep(Duration span) throws InterruptedException;
}
