package dev.sitewalk.render;

import dev.sitewalk.internal.fetch.Resources;
import dev.sitewalk.internal.fetch.Resources.Reply;
import dev.sitewalk.internal.url.PageUrl;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import okhttp3.Call;
import okhttp3.Headers;
import okio.Buffer;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** Answers one page's requests, and keeps track of whether it is still making any. */
final class Traffic {
  private static final Set<String> LOADED =
      Set.of("Script", "Stylesheet", "XHR", "Fetch", "Preflight", "Other");
  private static final Set<String> NOT_PASSED_ON =
      Set.of(
          "content-encoding",
          "content-length",
          "transfer-encoding",
          "content-disposition",
          "refresh");
  private static final int AT_ONCE = 6;
  private static final int MAX_REQUESTS = 1000;

  /**
   * A page that keeps asking for more would otherwise never be out of patience under a slow pace.
   */
  private static final int MAX_HELD_BACK = 40;

  private final Tab tab;
  private final PageUrl url;
  private final Reply page;
  private final Resources resources;
  private final AtomicBoolean pageServed = new AtomicBoolean();
  private final AtomicInteger inFlight = new AtomicInteger();
  private final AtomicInteger heldBack = new AtomicInteger();
  private final Set<Thread> waiting = new HashSet<>();
  private final AtomicInteger requests = new AtomicInteger();
  private final Semaphore turns = new Semaphore(AT_ONCE);
  private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
  private volatile long lastActivity = System.nanoTime();
  private volatile boolean over;

  /** Where the page tried to go, if anywhere. */
  volatile @Nullable PageUrl destination;

  /** A script of the site's own that could not be had, with the cause. */
  volatile @Nullable String lostScript;

  /** Likewise for its data. */
  volatile @Nullable String lostData;

  Traffic(Tab tab, PageUrl url, Reply page, Resources resources) {
    this.tab = tab;
    this.url = url;
    this.page = page;
    this.resources = resources;
  }

  boolean isQuietFor(Duration span) {
    return inFlight.get() == 0 && System.nanoTime() - lastActivity >= span.toNanos();
  }

  /** Returns how many requests the page has made. */
  int requests() {
    return requests.get();
  }

  /** Returns whether some request is waiting for its turn. */
  boolean isHeldBack() {
    synchronized (waiting) {
      return !waiting.isEmpty() && heldBack.get() <= MAX_HELD_BACK;
    }
  }

  /** Ends the requests that are still waiting or open, such as long polls. */
  void end() {
    synchronized (waiting) {
      over = true;
      waiting.forEach(Thread::interrupt);
    }
    calls.forEach(Call::cancel);
  }

  void answer(Map<String, Object> paused) {
    String id = String.valueOf(paused.get("requestId"));
    String type = String.valueOf(paused.get("resourceType"));
    Map<?, ?> request = DevTools.child(paused, "request");
    PageUrl target = PageUrl.parse(String.valueOf(request.get("url")));
    boolean topLevel = type.equals("Document") && tab.isTopFrame(paused.get("frameId"));
    if (topLevel && !pageServed.getAndSet(true)) {
      fulfil(id, page);
    } else if (topLevel) {
      // The crawl will go there itself if its rules allow. A 204 leaves the page standing.
      if (destination == null
          && "GET".equals(request.get("method"))
          && !url.equals(target)
          && target != null
          && !target.path().equals(Tab.BLANK)) {
        destination = target;
      }
      fulfil(id, new Reply(204, Headers.of(), ByteString.EMPTY));
    } else if (target == null
        || !LOADED.contains(type)
        || (type.equals("Other") && target.path().matches(".*\\.(ico|png|svg|jpe?g|gif)"))
        || requests.incrementAndGet() > MAX_REQUESTS) {
      // That includes frames, which are links to the crawl.
      tab.refuse(id);
    } else {
      load(id, type, need(target, type, request));
    }
  }

  private void load(String id, String type, Resources.Need need) {
    inFlight.incrementAndGet();
    turns.acquireUninterruptibly();
    try {
      Reply reply = inLine(need);
      if (reply == null) {
        tab.refuse(id);
        return;
      }
      if (reply.status() >= 500 || reply.status() == 429) {
        lost(type, need, "HTTP " + reply.status());
      }
      fulfil(id, reply);
    } catch (InterruptedException ended) {
      tab.refuse(id);
    } catch (IOException | RuntimeException e) {
      lost(type, need, Browser.summary(e));
      tab.refuse(id);
    } finally {
      turns.release();
      lastActivity = System.nanoTime();
      inFlight.decrementAndGet();
    }
  }

  /** Returns null for a request that is barred, or no longer wanted. */
  private @Nullable Reply inLine(Resources.Need need) throws IOException, InterruptedException {
    synchronized (waiting) {
      if (over) {
        return null;
      }
      waiting.add(Thread.currentThread());
    }
    try {
      return resources.load(
          need,
          call -> {
            stopWaiting();
            heldBack.addAndGet(need.shareable() ? 0 : 1);
            calls.add(call);
            if (over) {
              call.cancel();
            }
          });
    } finally {
      stopWaiting();
    }
  }

  private void stopWaiting() {
    synchronized (waiting) {
      waiting.remove(Thread.currentThread());
      var unused = Thread.interrupted();
    }
  }

  private void lost(String type, Resources.Need need, String why) {
    if (!over && need.url().host().equals(url.host())) {
      String what = need.url().path() + " could not be loaded (" + why + ")";
      if (type.equals("Script")) {
        lostScript = what;
      } else {
        lostData = what;
      }
    }
  }

  private Resources.Need need(PageUrl target, String type, Map<?, ?> request) {
    Map<String, String> headers = new LinkedHashMap<>();
    DevTools.child(request, "headers")
        .forEach((name, value) -> headers.put(name.toString(), value.toString()));
    Buffer body = new Buffer();
    if (request.get("postDataEntries") instanceof List<?> entries) {
      entries.forEach(
          entry ->
              body.write(
                  Base64.getDecoder()
                      .decode(Objects.toString(((Map<?, ?>) entry).get("bytes"), ""))));
    }
    String method = String.valueOf(request.get("method"));
    return new Resources.Need(
        url,
        target,
        method,
        headers,
        body.readByteString(),
        method.equals("GET") && (type.equals("Script") || type.equals("Stylesheet")));
  }

  private void fulfil(String id, Reply reply) {
    Headers all = reply.headers();
    List<Map<String, String>> headers =
        IntStream.range(0, all.size())
            .filter(
                i ->
                    !NOT_PASSED_ON.contains(all.name(i).toLowerCase(Locale.ROOT))
                        && all.name(i).matches("[\\w-]+"))
            .mapToObj(i -> Map.of("name", all.name(i), "value", all.value(i)))
            .toList();
    tab.fulfil(id, reply.status(), headers, reply.body());
    lastActivity = System.nanoTime();
  }
}
