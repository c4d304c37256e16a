package dev.sitewalk.render;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.options.RenderOptions;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.Reason;
import dev.sitewalk.testing.Browsers;
import dev.sitewalk.testing.TestClock;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import okio.Buffer;
import org.junit.jupiter.api.Test;

class RenderTest extends RenderFixture {
  @Test
  void theRenderedDocumentGoesThroughTheSameRules() {
    menu("/shadow", "/header", "/tag", "/moves", "/routes", "/state", "/frames");
    site.robots("User-agent: *\nDisallow: /private")
        .leaves("/a", "/b")
        .on(
            "/shadow",
            script(
                "alert(1); document.body.attachShadow({mode: 'open'}).innerHTML = '<a href=/a>a</a>'"))
        .on("/header", html(APP, "X-Robots-Tag: noindex"))
        .on("/tag", script("document.head.innerHTML = '<meta name=robots content=noindex>'"))
        .on("/moves", script("location.replace('/private')"))
        .on("/routes", script("history.replaceState(0, '', '/b')"))
        .on("/state", script("history.replaceState(0, '', '?tab=1')"))
        .on(
            "/frames",
            html(
                "<iframe src=/private/frame></iframe><img src=/picture.png><script>open('/private/popup')</script>"));
    Map<String, Page> pages = crawl(RenderOptions.DEFAULT);
    assertThat(listed(pages)).containsExactly("/", "/a", "/b", "/frames", "/shadow", "/state");
    assertThat(pages.get("/moves").detail()).contains("a script", "/private");
    assertThat(site.asked())
        .containsOnlyOnce("/", "/app.js")
        .noneMatch(
            path -> path.contains("private") || path.contains("png") || path.contains("ico"));
  }

  @Test
  void anUnchangedShellIsRenderedAgainAndALostApiLosesNoPage() {
    menu("/a");
    site.leaves("/a", "/b");
    crawl(RenderOptions.DEFAULT);
    menu("/b");
    site.on(
            "/b",
            script(
                "fetch('/data').then(r => r.text()).then(text => document.body.innerHTML = text)"))
        .on("/data", html(TestSite.links("/a")), status(503));
    assertThat(listed(crawl(RenderOptions.DEFAULT))).containsExactly("/", "/a", "/b");
    Map<String, Page> pages = crawl(RenderOptions.DEFAULT);
    assertThat(listed(pages)).containsExactly("/", "/a", "/b");
    assertThat(pages.get("/b").detail()).contains("/data could not be loaded (HTTP 503)");
  }

  @Test
  void otherHostsServeScriptsButGetNoCredentials() {
    try (TestSite cdn = new TestSite("localhost", server -> {})) {
      cdn.on("/lib.js", typed("text/javascript", "document.body.innerHTML = '<a href=/a>a</a>'"));
      site.on("/", html("<body><script src=/lib.js></script>"))
          .on("/lib.js", TestSite.redirect(cdn.origin() + "/lib.js"))
          .page("/a");
      http = http.user("ann", "s3cret");
      assertThat(listed(crawl(RenderOptions.DEFAULT))).containsExactly("/", "/a");
      assertThat(site.requests())
          .allMatch(request -> request.getHeaders().get("Authorization") != null);
      assertThat(cdn.requests())
          .singleElement()
          .matches(request -> request.getHeaders().get("Authorization") == null);
    }
  }

  @Test
  void waitsForASelector() {
    site.on(
            "/",
            script(
                "setTimeout(() => document.body.innerHTML = '<main><a href=/a>a</a></main>', 1500)"))
        .page("/a");
    assertThat(listed(crawl(new RenderOptions(null, "main")))).containsExactly("/", "/a");
    assertThatThrownBy(() -> crawl(new RenderOptions(null, "'); [")))
        .hasMessageContaining("not a CSS selector");
  }

  @Test
  void aHungPageOrACrashedBrowserDoesNotEndTheCrawl() {
    menu("/hangs", "/crashes", "/a");
    AtomicBoolean killed = new AtomicBoolean();
    site.page("/a")
        .on("/hangs", script("while (true);"))
        .on("/crashes", script("fetch('/kill')"))
        .on(
            "/kill",
            request -> {
              if (!killed.getAndSet(true)) {
                browsers().stream()
                    .filter(
                        process -> !process.info().command().orElse("").contains("chromedriver"))
                    .forEach(ProcessHandle::destroyForcibly);
              }
              return html("");
            });
    http = http.timeout(Duration.ofSeconds(6)).concurrency(1);
    Map<String, Page> pages = crawl(RenderOptions.DEFAULT);
    assertThat(listed(pages)).containsExactly("/", "/a", "/crashes");
    assertThat(pages.get("/hangs").detail()).contains("did not respond");
  }

  @Test
  void usesARemoteBrowser() throws IOException {
    menu("/a");
    site.page("/a");
    try (LocalDriver service = LocalDriver.start(Browsers.assumeInstalled())) {
      assertThat(listed(crawl(new RenderOptions(service.address().toString(), null))))
          .containsExactly("/", "/a");
    }
    String closed = site.origin().replace("//", "//ann:s3cret@");
    assertThatThrownBy(() -> crawl(new RenderOptions(closed, null)))
        .hasMessageContaining("Cannot use the browser at " + site.origin())
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void saysWhatToInstall() {
    assertThatThrownBy(() -> new Programs(state.toString()).driver(state.resolve("chromium")))
        .hasMessageContaining("apt install chromium chromium-driver");
    assertThatThrownBy(() -> crawl(new RenderOptions("./none", null)))
        .hasMessageContaining("browser ./none is no program");
    assertThatThrownBy(() -> crawl(new RenderOptions("me:s3/cret@grid:4444", null)))
        .hasMessageContaining("browser grid:4444 is no program");
  }

  @Test
  void aRoutersNotFoundViewIsASoft404() {
    site.remove("/")
        .missing(
            request ->
                html(
                    "<div id=app></div><script>app.innerHTML = {'/': 'Home <a href=/tea>tea</a> <a href=/gone>gone</a>', '/tea': 'Green tea'}[location.pathname] ?? '<h1>Nothing at ' + location.pathname + '</h1>'</script>"));
    Map<String, Page> pages = crawl(RenderOptions.DEFAULT);
    assertThat(listed(pages)).containsExactly("/", "/tea");
    assertThat(pages.get("/gone").reason()).isEqualTo(Reason.SOFT_404);
  }

  @Test
  void aQueryIsEncodedInTheCharsetThatThePageWasServedIn() {
    site.page("/find?q=%92")
        .on(
            "/",
            new MockResponse.Builder()
                .addHeader("Content-Type", "text/html; charset=ISO-8859-1")
                .body(
                    new Buffer()
                        .writeString("<a href=/find?q=’>x</a>", Charset.forName("windows-1252")))
                .build());
    assertThat(listed(crawl(RenderOptions.DEFAULT))).containsExactly("/", "/find?q=%92");
  }

  @Test
  void aReusedTabKeepsNothingOfTheLastPage() {
    String code =
        """
        const traces = [document.cookie, localStorage.length, sessionStorage.length, name];
        const soil = () => { document.cookie = 'a=1'; localStorage.a = sessionStorage.a = name = 'x'; };
        soil();
        addEventListener('pagehide', () => { soil(); fetch('/late'); });
        addEventListener('beforeunload', event => event.preventDefault());
        setTimeout(() => setInterval(() => location = '/late', 5), 2500);
        indexedDB.databases().then(all => { indexedDB.open('a'); document.title = traces + ',' + all.length; });
        """;
    site.on("/", html(TestSite.links(TestSite.numbered(4))))
        .otherwise(
            request ->
                script(code)
                    .newBuilder()
                    .addHeader("Set-Cookie", "served" + request.getTarget().substring(1) + "=1")
                    .build());
    http = http.concurrency(1);
    Map<String, Page> pages = crawl(RenderOptions.DEFAULT);
    assertThat(Stream.of(TestSite.numbered(4)).map(path -> pages.get(path).title()))
        .containsExactly(
            "servedp0=1,0,0,,0", "servedp1=1,0,0,,0", "servedp2=1,0,0,,0", "servedp3=1,0,0,,0");
    assertThat(site.asked()).doesNotContain("/late").noneMatch(path -> path.contains("blank"));
  }

  @Test
  void aPagesOwnRequestsObeyTheRulesAndChangeNothing() {
    site.robots("User-agent: *\nDisallow: /private")
        .on(
            "/",
            script(
                """
            for (const method of ['PUT', 'PATCH', 'DELETE']) fetch('/item', {method});
            fetch('/item', {method: 'POST', headers: {'X-HTTP-Method-Override': 'DELETE'}});
            fetch('/private/x'); fetch('/cart/add', {method: 'POST'}); fetch('/logout');
            navigator.sendBeacon('/count'); fetch('/count', {keepalive: true}); fetch('/count', {mode: 'no-cors'}); fetch('/matomo.php?a=1');
            fetch('/data');
            """));
    http = http.user("ann", "s3cret");
    crawl(options -> options.render(RenderOptions.DEFAULT).exclude("/cart/"));
    assertThat(site.asked()).containsExactly("/", "/data");
  }

  @Test
  void aPagesOwnRequestsKeepThePace() {
    TestClock clock = new TestClock();
    site.on("/", script("for (let n = 0; n < 5; n++) fetch('/data' + n)"));
    http = http.delay(Duration.ofMinutes(1));
    crawl(options -> options.render(RenderOptions.DEFAULT).timer(clock));
    // robots.txt, the page, its five requests and the probe.
    assertThat(Duration.ofNanos(clock.nanos())).isEqualTo(Duration.ofMinutes(7));
  }
}
