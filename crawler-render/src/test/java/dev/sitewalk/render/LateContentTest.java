package dev.sitewalk.render;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.typed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.Crawl;
import dev.sitewalk.Crawler;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.ProxyRoute;
import dev.sitewalk.options.RenderOptions;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.Page;
import dev.sitewalk.testing.Browsers;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pages that show their links late, and the browser that nobody has asked for. */
class LateContentTest {
  @AutoClose final TestSite site = new TestSite();
  @TempDir Path state;
  private final List<String> notices = new CopyOnWriteArrayList<>();

  @BeforeEach
  void aBrowser() {
    Browsers.assumeInstalled();
  }

  private CrawlOptions.Builder options() {
    return CrawlOptions.from(site.origin()).state(state);
  }

  private Map<String, Page> crawl(CrawlOptions.Builder options) {
    CrawlListener listener =
        new CrawlListener() {
          @Override
          public void onNotice(String message) {
            notices.add(message);
          }
        };
    try (Crawl crawl = Crawler.of(options.build()).withListener(listener).run()) {
      Map<String, Page> pages = new TreeMap<>();
      crawl.forEachPage(page -> pages.put(page.url().replace(site.origin(), ""), page));
      return pages;
    }
  }

  @Test
  void aStartPageWithScriptsAndNoLinksGetsTheBrowser() {
    site.tagged("/", "<div id=app></div><script>app.innerHTML = '<a href=/' + 'a>a</a>'</script>")
        .page("/a");
    assertThat(crawl(options().noRender())).containsOnlyKeys("/");
    assertThat(crawl(options())).containsOnlyKeys("/", "/a");
    assertThat(notices).singleElement().asString().contains("a browser is used");
  }

  @Test
  void aStartPageThatHasJustLostItsLinksDoesNot() {
    site.page("/", "/a").page("/a");
    crawl(options());
    site.on("/", html("<script>challenge()</script>"));
    crawl(options());
    assertThat(notices).isEmpty();
  }

  @Test
  void anotherMachinesSiteIsNotRunWithoutTheSandbox() {
    Assumptions.assumeTrue(System.getProperty("user.name").equals("root"), "others have a sandbox");
    site.otherwise(
        request ->
            html("<div id=app></div><script>app.innerHTML = '<a href=/' + 'a>a</a>'</script>"));
    CrawlOptions remote =
        CrawlOptions.from("http://shop.test/")
            .state(state)
            .http(HttpOptions.builder().proxy(ProxyRoute.of(site.origin(), Map.of())).build())
            .build();
    try (Crawl crawl = Crawler.of(remote).run()) {
      assertThatThrownBy(() -> crawl.writeSitemap(state))
          .hasMessageContainingAll("no sandbox", "renderAuto");
    }
  }

  @Test
  void anEmptyPageIsWaitedForAndThenFails() {
    site.page("/", "/late", "/never")
        .page("/found")
        .on(
            "/late",
            html(
                "<nav><a href=/>Home</a></nav><main>Loading…</main><script>setTimeout(() => document.querySelector('main').innerHTML = '<a href=/' + 'found>x</a>', 1500)</script>"))
        .on("/never", html("<div id=root></div><script>setInterval(() => {}, 100)</script>"));
    Map<String, Page> pages =
        crawl(
            options()
                .render(RenderOptions.DEFAULT)
                .http(HttpOptions.builder().timeout(Duration.ofSeconds(6)).build()));
    assertThat(pages.get("/found").listed()).isTrue();
    assertThat(pages.get("/never").detail()).contains("stayed empty");
  }

  @Test
  void linksThatLoadOnScrollingAreFoundAndTheirPageStaysWhereItIs() {
    site.on(
            "/",
            html(
                """
    <h1>Feed</h1><div id=list style="min-height: 5000px"></div><p id=more>More</p><script>
    let page = 0;
    new IntersectionObserver(async seen => {
      if (seen[0].isIntersecting && page < 2) {
        list.innerHTML = await (await fetch('/more?' + ++page, {keepalive: true})).text();
        list.style.height = 5000 + 5000 * page + 'px';
        history.replaceState(0, '', '/page/' + page);
      }
    }).observe(more)</script>
    """))
        .on("/more?1", html(links("/a")))
        .on("/more?2", html(links("/b")))
        .leaves("/a", "/b");
    assertThat(crawl(options().render(RenderOptions.DEFAULT)))
        .containsOnlyKeys("/", "/a", "/b")
        .allSatisfy((path, page) -> assertThat(page.listed()).isTrue());
  }

  @Test
  void nothingEscapesFromABrowserThatSomeoneElseHasStarted() throws IOException {
    site.robots("User-agent: *\nDisallow: /private")
        .on(
            "/",
            html(
                "<h1>App</h1><script>navigator.serviceWorker.register('/sw.js'); new WebSocket('ws://' + location.host + '/private/socket'); setTimeout(() => fetch('/end'), 400)</script>"))
        .on("/sw.js", typed("text/javascript", "fetch('/private/x')"));
    Process browser =
        new ProcessBuilder(
                new Programs(System.getenv("PATH")).browser(null).toString(),
                "--headless",
                "--no-sandbox",
                "--disable-background-networking",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--remote-debugging-port=0",
                "--user-data-dir=" + state.resolve("profile"))
            .start();
    try {
      String endpoint =
          browser
              .errorReader(UTF_8)
              .lines()
              .filter(line -> line.contains("ws://"))
              .findFirst()
              .orElseThrow()
              .replaceFirst(".*ws://", "ws://");
      crawl(options().render(new RenderOptions(endpoint, null)));
      assertThat(site.asked()).contains("/end").noneMatch(path -> path.contains("private"));
    } finally {
      Stream.concat(browser.descendants(), Stream.of(browser.toHandle()))
          .toList()
          .forEach(ProcessHandle::destroyForcibly);
      browser.onExit().join();
    }
  }

  @Test
  void aDriverBesideTheBrowserMayEndInExe() throws IOException {
    Path driver = Files.createFile(state.resolve("chromedriver.exe"));
    assertThat(driver.toFile().setExecutable(true)).isTrue();
    assertThat(new Programs("").driver(state.resolve("chrome.exe"))).isEqualTo(driver);
  }
}
