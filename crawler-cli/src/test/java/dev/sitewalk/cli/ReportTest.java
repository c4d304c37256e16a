package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.redirect;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

class ReportTest extends CommandFixture {
  private static final String HOSTILE = "</script><img src=x onerror=document.title='run'>";
  private static final String RUSSIAN = "/ru/%D0%BF%D1%80%D0%B0%D0%B9%D1%81";

  private ChromeDriver browser;
  private Path report;

  @BeforeEach
  void crawled() {
    site.page("/", "/docs/a", "/docs/b", "/rare", "/one", "/x", "/y", RUSSIAN)
        .on(
            "/docs/a",
            html("<title>A</title><main>a</main><footer><a href=../gone>=Prices</a></footer>"))
        .on(
            "/docs/b",
            html("<title>B</title><main>b</main><footer><a href=/moved>Old</a></footer>"))
        .on(RUSSIAN, html("<title>Цены</title>ru"))
        .on("/moved", redirect("/gone"))
        .on("/one", redirect("/two"))
        .on("/two", redirect("/"))
        .on(
            "/x",
            html(
                "<title>"
                    + HOSTILE.replace("<", "&lt;")
                    + "</title><link rel=canonical href='file:<b>'>"))
        .on("/y", html("<title>" + HOSTILE.replace("<", "&lt;") + "</title>"));
    report = folder.resolve("report.html");
    crawl("--report", report);
  }

  @AfterEach
  void quit() {
    Optional.ofNullable(browser).ifPresent(ChromeDriver::quit);
  }

  private void open() {
    browser = Chromium.open(folder);
    browser.get(report.toUri().toString());
  }

  private String text(String selector) {
    return browser.findElement(By.cssSelector(selector)).getText();
  }

  @Test
  void putsTheWorstFirstAndSaysWhereEachLinkIs() throws IOException {
    Document page = Jsoup.parse(report);
    assertThat(page.select("#fix h3").eachText())
        .containsExactly(
            "Broken links 2", "Redirect chains 1", "Bad canonicals 1", "Repeated titles 1");
    assertThat(page.selectFirst("#fix li").text())
        .isEqualTo(
            "/gone HTTP 404 in the footer of 2 pages /docs/a A “=Prices” in the footer, written as ../gone /docs/b B “Old” in the footer, written as /moved, which redirects here");
    assertThat(page.select(".tree").text()).contains("docs/ 2");
    assertThat(page.select("img, [src], link, #fix b, #strategies, .tag.new")).isEmpty();
  }

  @Test
  void saysWhatChangedAndWhatIsNewOrFixed() throws IOException {
    site.page("/", "/docs/a", "/docs/b", "/fresh", "/x", "/y", "/new")
        .on("/new", html("<title>New</title>n"));
    crawl("--report", report, "--report-strategies");
    Document page = Jsoup.parse(report);
    assertThat(page.select("#changes li").eachText())
        .hasSize(3)
        .contains(
            "added /new New linked from /",
            "removed /ru/прайс Цены orphaned: it is still there, but no page that was reached links to it any more");
    assertThat(page.select("#fix li:has(.new)").text()).startsWith("new /fresh");
    assertThat(page.select("#fixed li").eachText())
        .containsExactly("/rare broken link", "/one redirect chain");
    assertThat(page.select("section").eachAttr("id")).containsSubsequence("fix", "strategies");
  }

  @Test
  void neverGivesAnAllClearThatItCannotStandBy() throws IOException {
    assertThat(crawl("--report", report, "--max-pages", 1).code()).isEqualTo(1);
    Document page = Jsoup.parse(report);
    assertThat(page.selectFirst("main > *").text()).startsWith("The old sitemap stands");
    assertThat(page.select(".alert").text()).contains("cut short. --max-pages kept it from");
    assertThat(page.select("#fix").text())
        .contains("The rest of the site was not seen")
        .doesNotContain("No broken link");
    assertThat(page.select("#fixed")).isEmpty();
  }

  @Test
  void theTablesAreWrittenWhole() throws IOException {
    crawl(
        "--problems",
        folder.resolve("p.csv"),
        "--links",
        folder.resolve("l.jsonl"),
        "--pages",
        folder.resolve("u.csv"));
    assertThat(read("p.csv").replace(site.origin(), ""))
        .startsWith("\uFEFFkind,severity,url,source,text,detail,href,place,status,region\r\n")
        .contains("broken-link,error,/gone,/docs/a,'=Prices,HTTP 404,../gone,navigation,standing");
    assertThat(read("l.jsonl").replace(site.origin(), ""))
        .contains(
            "{\"source\":\"/docs/a\",\"target\":\"/gone\",\"href\":\"../gone\",\"text\":\"=Prices\",\"rel\":\"\",\"place\":\"navigation\",\"region\":\"footer\"}");
    assertThat(read("u.csv"))
        .contains("change,detail,description,h1,canonical,words,response_ms,inlinks");
  }

  @Test
  void searchFindsAUrlHoweverItIsTypedAndOutlastsBack() {
    open();
    String host = site.origin().replace("http://", "");
    for (String typed :
        List.of(
            "ПРАЙС",
            RUSSIAN.toLowerCase(Locale.ROOT),
            "https://" + host + "/ru/прайс/#top",
            host + RUSSIAN,
            "цены")) {
      browser.findElement(By.id("search")).clear();
      browser.findElement(By.id("search")).sendKeys(typed);
      assertThat(text("#matches") + " " + text("#url-rows a"))
          .as(typed)
          .isEqualTo("Showing 1 of 1 that match “" + typed.strip() + "” /ru/прайс");
    }
    browser.findElement(By.cssSelector("#url-rows a")).click();
    assertThat(browser.getTitle()).isEqualTo("Цены");
    browser.navigate().back();
    browser.navigate().refresh();
    assertThat(text("#matches")).startsWith("Showing 1 of 1 ");
    browser.findElement(By.id("search")).clear();
    browser.findElement(By.id("search")).sendKeys("ONERROR /y");
    assertThat(text("#url-rows")).contains(HOSTILE);
    assertThat(browser.getTitle()).startsWith("Sitemap report");
  }

  @Test
  void aListIsDownloadedAndChangesAreFiltered() throws Exception {
    site.page("/docs/a", "/new").page("/new").remove("/y");
    crawl("--report", report);
    open();
    String file = site.origin().substring(7).replace(':', '-') + "-broken-link.csv";
    browser.findElement(By.cssSelector("[data-file='" + file + "']")).click();
    Await.until("the download", () -> Files.exists(folder.resolve(file)));
    assertThat(read(file).replace(site.origin(), ""))
        .contains(
            "broken-link,error,/gone,/docs/b,Old,HTTP 404; the link leads there through /moved");
    browser.findElement(By.id("change-kind")).sendKeys("Removed");
    assertThat(text("#changes ul")).contains("/y", "deleted: HTTP 404").doesNotContain("/new");
  }

  @Test
  void itPrintsWholeWithItsChartsInsideThePage() {
    site.page("/docs/a", numbered(40));
    crawl("--report", report, "--report-strategies");
    open();
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 700, "height", 1000, "deviceScaleFactor", 1, "mobile", false));
    browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));
    browser.executeScript("dispatchEvent(new Event('beforeprint'))");
    assertThat(text("#fix")).contains("/p39");

    assertThat(
            browser.executeScript(
                "return [...document.querySelectorAll('main *')].filter(e => e.getBoundingClientRect().right > 700 || (e.matches('.box') && e.scrollHeight > e.clientHeight + 1)).map(e => e.outerHTML.slice(0, 80))"))
        .isEqualTo(List.of());
    assertThat(
            browser.executeScript(
                "return [...document.querySelectorAll('canvas')].filter(c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)).length"))
        .isEqualTo(6L);
  }

  @Test
  void theMapFollowsItsSlider() {
    run("compare", site.origin(), "--report", report);
    open();
    WebElement slider = browser.findElement(By.id("budget"));
    slider.sendKeys(Keys.END);
    assertThat(text("[data-count='3']")).isEqualTo("6");
    slider.sendKeys(Keys.HOME, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT);
    assertThat(Stream.of(1, 2, 3, 0).map(state -> text("[data-count='" + state + "']")))
        .containsExactly("1", "0", "2", "3");
  }
}
