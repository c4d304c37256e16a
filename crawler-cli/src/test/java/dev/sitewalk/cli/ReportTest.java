package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.redirect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.testing.Browsers;
import java.io.IOException;
import java.nio.file.Path;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

class ReportTest extends CommandFixture {
  private static final String HOSTILE = "</script><img src=x onerror=document.title='run'>";

  private Path report;

  @BeforeEach
  void crawled() {
    site.page("/", "/docs/a", "/docs/b", "/rare", "/one", "/x", "/y")
        .page("/docs/a", "/gone")
        .page("/docs/b", "/moved")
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

  @Test
  void putsTheWorstFirstWithEveryPageThatHoldsIt() throws IOException {
    Document page = Jsoup.parse(report);
    assertThat(page.select("#fix h3").eachText())
        .containsExactly(
            "Broken links 2", "Redirect chains 1", "Bad canonicals 1", "Pages that look alike 1");
    assertThat(page.selectFirst("#fix li").text())
        .isEqualTo("/gone HTTP 404 linked from 2 pages /docs/a /docs/b");
    assertThat(page.select(".tree").text()).contains("docs/ 2");
    assertThat(page.select("img, [src], link, #fix b")).isEmpty();

    site.page("/docs/a", "/new").page("/new");
    crawl("--report", report);
    assertThat(Jsoup.parse(report).select("#changes").text())
        .contains("Added 1 /new", "Changed 1 /docs/a 1 link, seen at 20");
  }

  @Test
  void chartsAreDrawnAndSearchWorksInABrowser() {
    Path driver = Browsers.assumeInstalled();
    ChromeOptions options =
        new ChromeOptions()
            .addArguments(
                "--headless",
                "--no-sandbox",
                "--disable-background-networking",
                "--disable-component-update");
    ChromeDriver browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(driver.toFile()).build(),
            options);
    try {
      browser.get(report.toUri().toString());
      Object inked =
          browser.executeScript(
              "return [...document.querySelectorAll('canvas')].filter(c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)).length");
      assertThat(inked).isEqualTo(5L);

      browser.findElement(By.id("search")).sendKeys("ONERROR /y");
      assertThat(browser.findElements(By.cssSelector("#url-rows tr")))
          .singleElement()
          .satisfies(row -> assertThat(row.getText()).contains(HOSTILE));
      assertThat(browser.getTitle()).startsWith("Sitemap report");
    } finally {
      browser.quit();
    }
  }
}
