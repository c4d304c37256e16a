package dev.sitewalk.internal.check;

import dev.sitewalk.internal.fetch.Fetcher;
import dev.sitewalk.internal.store.CheckQueue;
import dev.sitewalk.result.CrawlListener;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Works through a queue of addresses, many hosts side by side and each one request at a time. */
final class HostRounds {
  private static final int HOSTS_AT_ONCE = 16;

  private final CheckQueue queue;
  private final AddressCheck check;
  private final CrawlListener listener;
  private final Map<String, Long> lastAsked = new HashMap<>();

  private record Asked(CheckQueue.Item item, CheckQueue.@Nullable Flaw flaw) {}

  HostRounds(CheckQueue queue, Fetcher fetcher, CrawlListener listener) {
    this.queue = queue;
    this.check = new AddressCheck(fetcher);
    this.listener = listener;
  }

  /**
   * Notes each flaw in the queue. Returns whether any other host answered.
   *
   * @param own the site's own host, which takes as many requests at once as in the crawl
   */
  boolean run(String own, int concurrency) throws InterruptedException {
    Deque<String> idle = new ArrayDeque<>(Collections.nCopies(concurrency - 1, own));
    idle.addAll(queue.hosts());
    int threads = HOSTS_AT_ONCE + concurrency;
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    var results = new ExecutorCompletionService<Asked>(pool);
    boolean online = false;
    int total = queue.size();
    int done = 0;
    int flaws = 0;
    try {
      for (int inFlight = 0; inFlight > 0 || !idle.isEmpty(); ) {
        if (inFlight < threads && !idle.isEmpty()) {
          CheckQueue.Item item = next(idle.removeFirst());
          if (item != null) {
            var unused = results.submit(() -> new Asked(item, check.of(item)));
            inFlight++;
          }
          continue;
        }
        Asked asked = results.take().get();
        inFlight--;
        String host = asked.item().url().authority();
        idle.addFirst(host);
        CheckQueue.Flaw flaw = asked.flaw();
        online |=
            !host.equals(own) && (flaw == null || flaw.certainty() == CheckQueue.Certainty.BROKEN);
        if (flaw != null) {
          queue.setFlaw(asked.item(), flaw);
          flaws++;
        }
        done++;
        listener.onProgress(done, total - done, flaws);
      }
      return online;
    } catch (ExecutionException e) {
      throw new IllegalStateException(e.getCause());
    } finally {
      pool.shutdownNow();
    }
  }

  private CheckQueue.@Nullable Item next(String host) {
    CheckQueue.Item item = queue.next(host, lastAsked.getOrDefault(host, 0L));
    if (item != null) {
      lastAsked.put(host, item.id());
    }
    return item;
  }
}
