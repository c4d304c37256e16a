package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.testing.TestSite;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** What the screen says when a site is not well. */
class ServeTroubleTest extends BrowserFixture {
  private static final String HOLDING = "<title>Back soon</title><h1>Down for maintenance</h1>";

  @BeforeEach
  void aCrawledSite() throws Exception {
    site.page("/", numbered(24)).leaves(numbered(24));
    signIn();
    addSite();
    see("Up to date");
  }

  private void crawlLater() {
    clock.advance(Duration.ofMinutes(10));
    click("Crawl now");
  }

  private String history() {
    return browser.findElement(By.id("history")).getText();
  }

  @Test
  void pagesThatFailAreExplainedAndTheirSiteComesFirst() throws Exception {
    try (TestSite healthy = new TestSite("127.0.0.1", server -> {})) {
      Stream.of(numbered(18)).forEach(path -> site.on(path, status(500)));
      crawlLater();
      see("The last crawl was incomplete");
      assertThat(shown()).contains("18 pages could not be fetched");
      assertThat(history()).containsSubsequence("incomplete", "18 pages", "ok");
      healthy.page("/", "/a").leaves("/a");
      click("sitewalk");
      field("url").sendKeys(healthy.origin(), Keys.ENTER);
      see("Up to date");
      click("sitewalk");
      assertThat(shown()).containsSubsequence("Incomplete", "Up to date");
      browser.get(origin + "/?q=" + site.origin() + "/p3%3Fx=1");
      assertThat(shown()).contains("Incomplete").doesNotContain("Up to date");
    }
  }

  @Test
  void aHoldingPageIsRefusedOnEveryTabAndStaysInTheHistory() {
    site.remove(numbered(24))
        .remove("/")
        .otherwise(request -> html(HOLDING))
        .missing(request -> html(HOLDING));
    crawlLater();
    click("See what would be lost");
    see("these 25 pages would be lost");
    click("URLs");
    see("This page shows that sitemap's crawl");
    site.page("/", numbered(24)).leaves(numbered(24)).missing(request -> status(404));
    crawlLater();
    see("Up to date");
    assertThat(history())
        .containsSubsequence("ok", "refused", "ok")
        .doesNotContain("failed", "Publish anyway");
  }

  @Test
  void somePagesBehindAHoldingPageHaveTheButtonThatTheirAdviceNames() {
    Stream.of(numbered(8)).forEach(path -> site.on(path, html(HOLDING)));
    crawlLater();
    see("The last crawl was incomplete");
    assertThat(shown()).contains("use “Publish anyway”");
    click("Publish anyway");
    see("8 pages would be judged");
    see("/p3");
    clock.advance(Duration.ofMinutes(1));
    browser.findElement(By.cssSelector("#publish button")).click();
    see("Up to date");
  }

  @Test
  void aStalePublishAnywayDoesNothing() {
    site.page("/", "/p0");
    crawlLater();
    see("would lose");
    assertThat(shown()).contains("URLs in sitemap.xml");
    click("See what would be lost");
    see("This replaces the sitemap");
    String first = browser.getWindowHandle();
    String overview = browser.getCurrentUrl().replace("/refused", "");
    browser.switchTo().newWindow(org.openqa.selenium.WindowType.TAB).get(overview);
    site.page("/", "/p0", "/p1");
    crawlLater();
    see("would lose 22");
    browser.switchTo().window(first);
    click("Publish anyway");
    see("nothing was published");
    assertThat(shown()).contains("Refused").doesNotContain("Failed");
  }

  @Test
  void aPastedPageOffersTheWholeSiteAndADoubleClickIsOne() {
    site.page("/blog/post-1", "/");
    click("sitewalk");
    field("url").sendKeys(site.origin() + "/blog/post-1");
    browser.executeScript(
        "const add = document.querySelector('main button'); add.click(); add.click()");
    see("Only addresses under");
    click("Crawl the whole site");
    see("Up to date");
    assertThat(shown()).doesNotContain("Only addresses under");
    click("URLs");
    field("q").sendKeys(site.origin() + "/p3/old", Keys.ENTER);
    see("no crawled page links to it");
  }

  @Test
  void aFailedComparisonLeavesTheLastGoodOne() {
    click("Compare");
    field("budget").sendKeys(Keys.ENTER);
    browser.findElement(By.xpath("//output[contains(., 'fetches')]"));
    site.on("/", status(503));
    field("budget").sendKeys(Keys.ENTER);
    see("The last comparison failed");
    browser.findElement(By.xpath("//output[contains(., 'fetches')]"));
  }
}
