package dev.sitewalk.internal.fetch;

import java.util.concurrent.CancellationException;

/** How an interrupt leaves a method that declares no {@link InterruptedException}. */
public final class Cancellation {
  private Cancellation() {}

  /** Marks the thread as interrupted again, and returns the exception to throw. */
  public static CancellationException after(Exception cause) {
    Thread.currentThread().interrupt();
    CancellationException cancelled = new CancellationException();
    cancelled.initCause(cause);
    return cancelled;
  }
}
