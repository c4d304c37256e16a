package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.store.Row;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The threads that fetch and parse. They never touch the store. */
final class Workers implements AutoCloseable {
  private final PageReader reader;
  private final ExecutorService pool;
  private final Runnable cancelRequests;
  private final BlockingQueue<Supplier<Visit>> finished = new LinkedBlockingQueue<>();

  Workers(int threads, PageReader reader, Runnable cancelRequests) {
    this.reader = reader;
    this.cancelRequests = cancelRequests;
    this.pool =
        Executors.newFixedThreadPool(
            threads,
            job -> {
              Thread thread = new Thread(job, "sitewalk-worker");
              thread.setDaemon(true);
              return thread;
            });
  }

  void submit(Row row) {
    pool.execute(
        () -> {
          try {
            Visit visit = reader.visit(row);
            finished.add(() -> visit);
          } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
          } catch (RuntimeException | Error e) {
            // Thrown again by the crawl's own thread, which would otherwise wait for this page for
            // ever.
            finished.add(
                () -> {
                  throw e;
                });
          }
        });
  }

  /** Returns the next finished visit, or null if none comes in time. */
  @Nullable Visit poll(Duration patience) throws InterruptedException {
    Supplier<Visit> visit = finished.poll(patience.toNanos(), TimeUnit.NANOSECONDS);
    return visit == null ? null : visit.get();
  }

  /** Abandons all work. */
  @Override
  public void close() {
    pool.shutdownNow();
    cancelRequests.run();
  }
}
