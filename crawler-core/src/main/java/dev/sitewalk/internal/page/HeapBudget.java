package dev.sitewalk.internal.page;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The half of the heap that all crawls of a process share for pages in flight: their trees while
 * they are parsed, and their links until they are stored.
 */
public final class HeapBudget {
  private static final int TOTAL_KIB =
      (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() >> 11);
  private static final int BYTES_OF_A_LINK = 200;
  private static final Semaphore FREE = new Semaphore(TOTAL_KIB, true);
  private static final ThreadLocal<@Nullable Share> CURRENT = new ThreadLocal<>();

  private HeapBudget() {}

  /** What one page holds of the budget. */
  public static final class Share {
    private final AtomicInteger held = new AtomicInteger();

    private Share() {}

    /** Gives back all but what so many links take. */
    public void keepFor(int links) {
      int kept = (links * BYTES_OF_A_LINK) >> 10;
      int before = held.getAndUpdate(now -> Math.min(now, kept));
      FREE.release(Math.max(0, before - kept));
    }

    public void release() {
      keepFor(0);
    }
  }

  /** Charges what this thread parses from now on to a new share. */
  public static Share begin() {
    Share share = new Share();
    CURRENT.set(share);
    return share;
  }

  /** Gives back what this thread holds, since it has no tree any more. */
  public static void pause() {
    Share share = CURRENT.get();
    if (share != null) {
      share.release();
    }
  }

  /**
   * Waits for room. A thread with no share does not, since it is the one that stores pages and so
   * makes the room.
   */
  static void reserve(int bytes) throws InterruptedException {
    Share share = CURRENT.get();
    int wanted = Math.min(TOTAL_KIB, (bytes >> 10) + 1);
    if (share != null && wanted > share.held.get()) {
      // Two threads that each kept some while waiting for more could wait for ever.
      share.release();
      FREE.acquire(wanted);
      share.held.set(wanted);
    }
  }
}
