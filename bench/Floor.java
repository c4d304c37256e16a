import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import okhttp3.ConnectionPool;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jsoup.Jsoup;

/** Follows a site's links with OkHttp and jsoup, and does nothing else. Takes a URL and a number of connections. */
public final class Floor {
  private static final Set<HttpUrl> MET = ConcurrentHashMap.newKeySet();
  private static final AtomicInteger UNFINISHED = new AtomicInteger();
  private static final CountDownLatch END = new CountDownLatch(1);
  private static final Semaphore CORES = new Semaphore(Runtime.getRuntime().availableProcessors());
  private static OkHttpClient http;
  private static ExecutorService threads;

  public static void main(String[] args) throws InterruptedException {
    int connections = Integer.parseInt(args[1]);
    http = new OkHttpClient.Builder().connectionPool(new ConnectionPool(connections, 1, TimeUnit.MINUTES)).build();
    threads = Executors.newFixedThreadPool(connections);
    meet(HttpUrl.get(args[0]));
    END.await();
    System.exit(0);
  }

  private static void meet(HttpUrl url) {
    if (!MET.add(url)) {
      return;
    }
    UNFINISHED.incrementAndGet();
    threads.execute(() -> {
      for (String href : hrefsOf(url)) {
        HttpUrl next = url.resolve(href);
        if (next != null && next.port() == url.port() && next.host().equals(url.host())) {
          meet(next);
        }
      }
      if (UNFINISHED.decrementAndGet() == 0) {
        END.countDown();
      }
    });
  }

  /** Returns them without their fragments, each once. */
  private static Set<String> hrefsOf(HttpUrl url) {
    String html;
    try (Response answer = http.newCall(new Request.Builder().url(url).build()).execute()) {
      if (!answer.isSuccessful() || !answer.header("Content-Type", "").startsWith("text/html")) {
        return Set.of();
      }
      html = answer.body().string();
    } catch (IOException e) {
      System.err.println("Cannot fetch " + url + ": " + e);
      return Set.of();
    }
    CORES.acquireUninterruptibly();
    try {
      return Jsoup.parse(html).getElementsByTag("a").stream()
          .map(link -> link.attr("href"))
          .map(href -> href.indexOf('#') < 0 ? href : href.substring(0, href.indexOf('#')))
          .collect(Collectors.toSet());
    } finally {
      CORES.release();
    }
  }
}
