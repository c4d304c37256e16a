package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

class ServePagesTest extends BrowserFixture {
  private static final String HOSTILE = "<img src=x onerror=document.title='run'>";

  @BeforeEach
  void signedIn() throws Exception {

    site.page("/", "/shop/", "/a", "/b", "/c", "/gone")
        .page("/shop/", "/tea")
        .leaves("/a", "/b", "/c")
        .on("/tea", html("<title>" + HOSTILE.replace("<", "&lt;") + "</title><h1>Tea</h1>"));
    signIn();
  }

  @Test
  void anOwnerGoesFromAnAddressToASitemapAndItsFaults() throws Exception {
    see("Paste a site's address");
    addSite();
    see("Sitemap: " + site.origin() + "/sitemap.xml");
    click("Download sitemap.xml");
    Await.until("the download", () -> Files.exists(folder.resolve("sitemap.xml")));
    assertThat(read("sitemap.xml")).contains("/tea</loc>");
    click("What to fix");
    click("/gone");
    see("Not listed (http-error): HTTP 404.");
    see("in the content");
    click("URLs");
    browser.findElement(By.name("q")).sendKeys("tea", Keys.ENTER);
    browser.findElement(By.cssSelector("[name=q][value=tea]"));
    click("/tea");
    see("Shortest path, 2 clicks");
    assertThat(browser.findElement(By.tagName("main")).getText())
        .contains(HOSTILE, "Linked from 1 page");
    click("Compare");
    browser.findElement(By.name("budget")).sendKeys(Keys.ENTER);
    browser.findElement(By.xpath("//output[contains(., 'fetches')]"));
    assertThat(browser.getTitle()).startsWith("Compare");
    click("Sign out");
    see("Open the link");
    browser.get(origin);
    assertThat(browser.getTitle()).startsWith("Sign in");
  }

  @Test
  void aCrawlIsWatchedStoppedAndResumed() {
    CountDownLatch release = new CountDownLatch(1);
    site.on(
        "/tea",
        request -> {
          try {
            release.await();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
          return html("<title>Tea</title>");
        });
    try {
      addSite();
      see(site.origin() + "/shop/");
      click("Stop");
      see("No crawl is scheduled");
    } finally {
      release.countDown();
    }
    site.forget();
    click("Resume");
    see("Up to date");
    assertThat(site.asked()).contains("/tea").doesNotContain("/shop/");
  }

  @Test
  void aMistypedAddressIsCorrectedAndKeepsItsSettings() {
    browser.findElement(By.name("url")).sendKeys(site.origin() + "/tpyo/", Keys.ENTER);
    see("404");
    click("Settings");
    browser.findElement(By.name("maxPages")).sendKeys("5");
    browser.findElement(By.name("url")).clear();
    browser.findElement(By.name("url")).sendKeys(site.origin());
    click("Save");
    see("Cut short");
    click("sitewalk");
    assertThat(browser.getPageSource()).doesNotContain("tpyo");

    String list = browser.getCurrentUrl();
    browser.navigate().back();
    click("Settings");
    browser.findElement(By.name("url")).sendKeys("/shop/");
    click("Save");
    browser.findElement(By.xpath("//h1[contains(., '/shop')]"));
    browser.get(list);
    assertThat(browser.findElements(By.partialLinkText(site.origin().substring(7)))).hasSize(2);
  }

  @Test
  void aLimitThatCutsACrawlShortIsNamed() {
    addSite();
    see("Up to date");
    click("Settings");
    browser.findElement(By.name("maxPages")).sendKeys("5");
    click("Save");
    see("Saved.");
    click("Crawl now");
    see("Cut short");
    see("“Page limit” kept it from the rest");
  }

  @Test
  void patternsArePreviewedARefusalIsOverruledAndASiteIsRemoved() {
    addSite();
    see("Up to date");
    click("Settings");
    browser.findElement(By.name("exclude")).sendKeys("shop");
    click("Save");
    see("must start with / or *");
    browser.findElement(By.name("exclude")).sendKeys(Keys.chord(Keys.CONTROL, Keys.HOME), "/");
    click("Preview");
    see("would remove 2 of the 6 listed pages");
    browser.findElement(By.name("exclude")).clear();
    site.page("/", "/a");
    click("Save and crawl");
    click("See what would be lost");
    see("orphaned: it is still there");
    click("Publish anyway");
    see("Up to date");
    assertThat(browser.findElement(By.cssSelector(".counts strong")).getText()).isEqualTo("2");
    click("Settings");
    click("Remove this site");
    see("stay where they are");
    click("Remove the site");
    see("Paste a site's address");
  }
}
