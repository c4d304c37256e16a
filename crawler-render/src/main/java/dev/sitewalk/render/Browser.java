package dev.sitewalk.render;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.fetch.Renderer;
import dev.sitewalk.internal.url.TypedUrl;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.Capabilities;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.devtools.CdpEndpointFinder;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.remote.http.ClientConfig;
import org.openqa.selenium.remote.http.HttpClient;

/** One running browser, local or remote, and its idle tabs. */
final class Browser implements AutoCloseable {
  private static final List<String> ARGUMENTS =
      List.of(
          "--headless",
          "--disable-gpu",
          "--disable-dev-shm-usage",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-quic",
          "--disable-breakpad",
          "--no-proxy-server",
          // A page that is left must be gone, and the next one can have its process.
          "--disable-back-forward-cache",
          "--disable-features=RenderDocument,ProactivelySwapBrowsingInstance,SpareRendererForSitePerProcess",
          "--window-size=1280,2000",
          // Every request of a page is intercepted and made by us. This stops any other, the
          // browser's own included.
          "--host-resolver-rules=MAP * ~NOTFOUND");

  private final Queue<Tab> idle = new ConcurrentLinkedQueue<>();
  private final Duration timeout;
  private final boolean sandboxed;
  private @Nullable LocalDriver local;
  private @Nullable RemoteWebDriver session;
  private String endpoint = "";

  private Browser(Duration timeout, boolean sandboxed) {
    this.timeout = timeout;
    this.sandboxed = sandboxed;
  }

  static boolean isRemote(@Nullable String named) {
    return named != null && named.matches("(?i)(https?|wss?)://.*");
  }

  /** Starts or connects to a browser, or throws {@link CrawlException}. */
  static Browser open(
      @Nullable String named, Renderer.Sandbox sandbox, Programs programs, Duration timeout) {
    boolean root = System.getProperty("user.name").equals("root");
    if (root && sandbox == Renderer.Sandbox.REQUIRED && !isRemote(named)) {
      throw new CrawlException(
          CrawlException.Kind.BROWSER,
          programs.browser(named),
          " has no sandbox when it runs as root. Run sitewalk as another user, or give ",
          Setting.RENDER_AUTO,
          " if you trust the site.");
    }
    try {
      return open(named, !root || sandbox == Renderer.Sandbox.REQUIRED, programs, timeout);
    } catch (CrawlException e) {
      if (root || sandbox != Renderer.Sandbox.IF_IT_WORKS) {
        throw e;
      }
      return open(named, false, programs, timeout);
    }
  }

  private static Browser open(
      @Nullable String named, boolean sandboxed, Programs programs, Duration timeout) {
    Browser browser = new Browser(timeout, sandboxed);
    try {
      browser.endpoint =
          named != null && isRemote(named)
              ? browser.connect(named)
              : browser.launch(programs.browser(named), programs);
      new DevTools(browser.endpoint, timeout).close();
      return browser;
    } catch (IOException | RuntimeException e) {
      browser.close();
      if (e instanceof CrawlException known) {
        throw known;
      }
      // An address may hold a password or a token, and the driver's messages repeat it.
      String where =
          named != null && isRemote(named)
              ? "use the browser at " + withoutSecrets(named)
              : "start the browser";
      throw new CrawlException(
          CrawlException.Kind.BROWSER, "Cannot " + where + ": " + withoutSecrets(summary(e)) + ".");
    }
  }

  static String summary(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String message =
        cause instanceof WebDriverException driver ? driver.getRawMessage() : cause.getMessage();
    return message == null
        ? "the connection failed"
        : Words.cut(
                message
                    .lines()
                    .filter(line -> !line.startsWith("Host info"))
                    .limit(2)
                    .collect(joining(" "))
                    .strip(),
                400)
            .replaceFirst("\\.$", "");
  }

  /** Returns a tab with no trace of any page. One that its last page has spoiled is replaced. */
  Tab borrow() throws InterruptedException {
    Tab used = idle.poll();
    if (used != null) {
      boolean wiped = false;
      try {
        used.wipe();
        wiped = true;
        return used;
      } catch (DevTools.Trouble spoiled) {
        // That is no fault of the next page.
      } finally {
        if (!wiped) {
          used.close();
        }
      }
    }
    DevTools connection = new DevTools(endpoint, timeout);
    try {
      return new Tab(connection);
    } catch (RuntimeException | InterruptedException e) {
      connection.close();
      throw e;
    }
  }

  void giveBack(Tab tab) {
    idle.add(tab);
  }

  boolean isAlive() throws InterruptedException {
    try (DevTools probe = new DevTools(endpoint, timeout)) {
      return probe.call(null, "Browser.getVersion", Map.of()).containsKey("product");
    } catch (RuntimeException e) {
      return false;
    }
  }

  @Override
  public void close() {
    idle.forEach(Tab::close);
    RemoteWebDriver ending = session;
    if (ending != null) {
      // A browser that quits collects its own processes. One that is dead or stuck is not waited
      // for.
      CompletableFuture.runAsync(ending::quit)
          .exceptionally(gone -> null)
          .completeOnTimeout(null, 2, TimeUnit.SECONDS)
          .join();
    }
    if (local != null) {
      local.close();
    }
  }

  private String launch(Path program, Programs programs) throws IOException {
    LocalDriver driver = LocalDriver.start(programs.driver(program));
    local = driver;

    String address =
        startSession(driver.address(), Map.of("binary", program.toString()), !sandboxed);
    driver.adoptProcesses();
    return address;
  }

  private String connect(String url) throws IOException {
    if (url.regionMatches(true, 0, "ws", 0, 2)) {
      return url;
    }
    // A service on this machine may well run as root when we do; any other decides for itself.
    return startSession(
        URI.create(url),
        Map.of(),
        !sandboxed && TypedUrl.parse(url, Setting.BROWSER).url().isLoopback());
  }

  private String startSession(URI service, Map<String, Object> more, boolean noSandbox)
      throws IOException {
    Map<String, Object> chrome = new HashMap<>(more);
    chrome.put(
        "args",
        Stream.concat(ARGUMENTS.stream(), noSandbox ? Stream.of("--no-sandbox") : Stream.empty())
            .toList());
    chrome.put("excludeSwitches", List.of("disable-popup-blocking"));
    ClientConfig config = ClientConfig.defaultConfig().readTimeout(Duration.ofMinutes(2));
    RemoteWebDriver driver =
        new RemoteWebDriver(
            service.toURL(),
            new ImmutableCapabilities("browserName", "chrome", "goog:chromeOptions", chrome),
            config,
            false);
    session = driver;
    Capabilities offered = driver.getCapabilities();
    // A Grid relays the browser's DevTools connection. A plain chromedriver only tells where it is.
    if (offered.getCapability("se:cdp") instanceof String relayed) {
      return relayed;
    }
    URI debugger =
        CdpEndpointFinder.getReportedUri(offered)
            .orElseThrow(() -> new IOException("it offers no DevTools connection"));
    try (HttpClient client =
        CdpEndpointFinder.getHttpClient(HttpClient.Factory.createDefault(), debugger, config)) {
      return CdpEndpointFinder.getCdpEndPoint(client)
          .orElseThrow(
              () ->
                  new IOException(
                      "its DevTools connection cannot be reached from here; put a Selenium Grid in front of it"))
          .toString();
    }
  }

  static String withoutSecrets(String text) {
    return text.replaceAll("(\\w+://)?\\S*@", "$1").replaceAll("\\?\\S*", "");
  }
}
