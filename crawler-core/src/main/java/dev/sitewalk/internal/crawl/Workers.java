package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.page.HeapBudget;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.visit.Visit;
import dev.sitewalk.options.CrawlOptions;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The threads that fetch and parse. They never touch the store. */
final class Workers implements AutoCloseable {
  /** While each worker has this many URLs left, the crawl's own thread is not woken. */
  private static final int PLENTY_OF_URLS = 5;

  private final Job job;
  private final ExecutorService pool;
  private final Runnable cancelRequests;
  private final int threads;
  private final Thread owner = Thread.currentThread();
  private final Queue<Finished> finished = new ConcurrentLinkedQueue<>();
  private final AtomicInteger unfinished = new AtomicInteger();

  private volatile boolean closed;

  /** What a worker does with a URL. */
  interface Job {
    Visit visit(Row row) throws InterruptedException;
  }

  private record Finished(Supplier<Visit> visit, HeapBudget.Share share) {}

  Workers(int threads, Job job, Runnable cancelRequests) {
    this.job = job;
    this.cancelRequests = cancelRequests;
    this.threads = threads;
    this.pool =
        Executors.newFixedThreadPool(
            threads,
            work -> {
              Thread thread = new Thread(work, "sitewalk-worker");
              thread.setDaemon(true);
              return thread;
            });
  }

  /**
   * A page in the browser mostly waits, and makes no request meanwhile. One at a time keeps the
   * order.
   */
  static int count(CrawlOptions options) {
    int requests = options.http().concurrency();
    return options.render() == null || requests == 1 ? requests : 2 * requests;
  }

  void submit(Row row) {
    unfinished.incrementAndGet();
    pool.execute(
        () -> {
          HeapBudget.Share share = HeapBudget.begin();
          try {
            Visit visit = job.visit(row);
            share.keepFor(
                visit.page() == null
                    ? 0
                    : visit.page().links().size() + visit.page().blocks().size());
            deliver(new Finished(() -> visit, share));
          } catch (InterruptedException stopped) {
            share.release();
            Thread.currentThread().interrupt();
          } catch (RuntimeException | Error e) {
            // Thrown again by the crawl's own thread, which would otherwise wait for this page for
            // ever.
            deliver(
                new Finished(
                    () -> {
                      throw e;
                    },
                    share));
          }
        });
  }

  /** Returns whether some URLs are still waiting for a thread. */
  boolean hasUnstarted() {
    return unfinished.get() > threads;
  }

  /** Returns the next finished visit, or null if none comes in time. */
  @Nullable Visit poll(Duration patience) throws InterruptedException {
    if (finished.isEmpty()) {
      LockSupport.parkNanos(patience.toNanos());
    }
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    Finished next = finished.poll();
    if (next == null) {
      return null;
    }
    next.share().release();
    return next.visit().get();
  }

  /**
   * Waking a thread costs as much as storing a page, so visits are left to gather while there is
   * plenty to do.
   */
  private void deliver(Finished visit) {
    finished.add(visit);
    if (closed) {
      visit.share().release();
    }
    if (unfinished.decrementAndGet() < PLENTY_OF_URLS * threads) {
      LockSupport.unpark(owner);
    }
  }

  /** Abandons all work. */
  @Override
  public void close() {
    closed = true;
    finished.forEach(visit -> visit.share().release());
    pool.shutdownNow();
    cancelRequests.run();
  }
}
