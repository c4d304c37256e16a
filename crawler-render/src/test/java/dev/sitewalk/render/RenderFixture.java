package dev.sitewalk.render;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.Crawl;
import dev.sitewalk.Crawler;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.RenderOptions;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.Page;
import dev.sitewalk.testing.Browsers;
import dev.sitewalk.testing.TestSite;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A site that a script builds, and a check that no browser outlives a crawl. */
abstract class RenderFixture {
  static final String APP = "<div id=app></div><script src=/app.js></script>";

  @AutoClose final TestSite site = new TestSite();
  @TempDir Path state;

  private final Set<ProcessHandle> started = ConcurrentHashMap.newKeySet();
  HttpOptions.Builder http = HttpOptions.builder();
  String stopAt = "";

  @BeforeEach
  void anApplicationWithAMenu() {
    Browsers.assumeInstalled();
    site.tagged("/", APP)
        .on(
            "/app.js",
            typed(
                "text/javascript",
                "fetch('/menu', {method: 'POST', body: 'é'}).then(r => r.text()).then(text => app.innerHTML = text)"));
  }

  @AfterEach
  void noBrowserOutlivesTheRun() {
    // An orphan is no descendant any more, so those count too that were seen while pages loaded.
    started.addAll(browsers());
    assertThat(started)
        .allSatisfy(process -> assertThat(hasEnded(process)).as("%s", process.info()).isTrue());
  }

  /** One that has ended but was not reaped has no command any more. */
  private static boolean hasEnded(ProcessHandle process) throws InterruptedException {
    for (int tries = 0; tries < 400 && process.info().command().isPresent(); tries++) {
      Thread.sleep(50);
    }
    return process.info().command().isEmpty();
  }

  static List<ProcessHandle> browsers() {
    return ProcessHandle.current()
        .descendants()
        .filter(process -> process.info().command().orElse("").contains("chrom"))
        .toList();
  }

  void menu(String... paths) {
    site.on(
        "/menu",
        request ->
            request.getBody().utf8().equals("é") ? html(TestSite.links(paths)) : status(400));
  }

  static MockResponse script(String code) {
    return html("<body>Tea<script>" + code + "</script>");
  }

  Map<String, Page> crawl(RenderOptions render) {
    return crawl(options -> options.render(render));
  }

  Map<String, Page> crawl(UnaryOperator<CrawlOptions.Builder> how) {
    site.forget();
    try (Crawl crawl =
        Crawler.of(
                how.apply(CrawlOptions.from(site.origin()).state(state).http(http.build())).build())
            .withListener(
                new CrawlListener() {
                  @Override
                  public void onFetched(String url, int status) {
                    started.addAll(browsers());
                    if (url.equals(stopAt)) {
                      Thread.currentThread().interrupt();
                    }
                  }
                })
            .run()) {
      assertThat(started).isNotEmpty();
      Map<String, Page> pages = new TreeMap<>();
      crawl.forEachPage(page -> pages.put(page.url().replace(site.origin(), ""), page));
      return pages;
    }
  }

  static List<String> listed(Map<String, Page> pages) {
    return pages.keySet().stream().filter(path -> pages.get(path).listed()).toList();
  }
}
