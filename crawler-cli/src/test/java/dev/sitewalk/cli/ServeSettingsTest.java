package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** Jobs that are done in the settings, with no terminal. */
class ServeSettingsTest extends BrowserFixture {
  @BeforeEach
  void aSite() {
    site.page("/", "/a", "/b").leaves("/a", "/b");
  }

  @Test
  void aSiteBehindAPasswordGetsItsLoginWhichIsNeverShownAgain() throws Exception {
    String login = okhttp3.Credentials.basic("anna", "s3cret-word");
    site.on(
        "/",
        request ->
            login.equals(request.getHeaders().get("Authorization"))
                ? html("<title>Home</title>" + links("/a", "/b"))
                : status(401));
    signIn();
    addSite();
    see("needs a valid login");
    assertThat(shown()).contains("“User name”");
    click("Change the address or the settings");
    type("user", "anna");
    type("password", "s3cret-word");
    click("Save and crawl");
    see("Up to date");
    click("Settings");
    assertThat(field("password").getDomAttribute("placeholder")).startsWith("saved");
    assertThat(browser.getPageSource() + log).doesNotContain("s3cret-word");
    type("user", "bert");
    click("Save");
    see("A saved password is dropped");
  }

  @Test
  void aStagingSiteIsListedUnderItsPublicAddress() throws Exception {
    site.robots("User-agent: *\nDisallow: /").leaves("/offer");
    signIn();
    addSite();
    see("staging or preview host");
    assertThat(shown()).contains("“Staging site” in the settings");
    click("Settings");
    field("staging").click();
    type("publicUrl", "https://shop.test");
    type("seedUrls", "/offer");
    click("Save");
    see("Sitemap: https://shop.test/sitemap.xml");
    assertThat(browser.findElement(By.cssSelector(".counts strong")).getText()).isEqualTo("4");
  }

  @Test
  void aSiteOfOnePageIsNotGreenAndABrowserFindsTheRest() throws Exception {
    site.on(
        "/",
        html(
            "<title>App</title>"
                + prose(1)
                + "<a href=/gone>Gone</a><script>document.write('<a href=/' + 'a>A</a>')</script>"));
    signIn();
    addSite();
    see("Only one page");
    click("Settings");
    choose("render", "always");
    click("Save and crawl");
    see("Up to date");
  }

  @Test
  void aWeeklyUploadIsSetUpAndItsHostConfirmed() throws Exception {
    try (UploadServer.Sftp server = new UploadServer.Sftp()) {
      server.start(UploadServer.Disk.FINE);
      signIn();
      browser.executeCdpCommand(
          "Emulation.setTimezoneOverride", Map.of("timezoneId", "Asia/Tokyo"));
      addSite();
      see("Not live");
      click("Settings");
      choose("repeat", "every Monday");
      see("Monday,");
      type("publish", server.url(UploadServer.user(), server.port));
      type("publishPassword", UploadServer.password());
      click("Test the connection");
      see(server.fingerprint("ed25519"));
      click("Trust this server");
      see("It works");
      assertThat(server.files()).isEmpty();
      click("Save and crawl");
      see("Crawled every Monday at 03:00 (Asia/Tokyo).");
      see("Up to date");
      assertThat(server.www().resolve("sitemap.xml")).content().contains("/b</loc>");
      click("Pause");
      see("No crawl is scheduled");
    }
  }

  @Test
  void previewedSettingsAreKeptAndCountTheClickLimit() throws Exception {
    site.page("/a", "/deep").leaves("/deep");
    signIn();
    addSite();
    see("Up to date");
    click("Settings");
    assertThat(
            browser.executeScript(
                "return document.querySelector('.bar').getBoundingClientRect().bottom <= innerHeight + 1"))
        .isEqualTo(true);
    type("maxDepth", "1");
    click("Preview");
    see("would remove 1 of the 4 listed pages");
    browser.findElement(By.id("crawl")).click();
    see("Cut short");
  }

  @Test
  void aKindIsSeenWhileTheCrawlRunsAndLeftOutWithItsPreview() throws Exception {
    CountDownLatch release = new CountDownLatch(1);
    String[] tags = IntStream.range(0, 12).mapToObj(i -> "/tag/" + i).toArray(String[]::new);
    site.page("/a", tags)
        .leaves(tags)
        .page("/tag/11", "/last")
        .on(
            "/last",
            request -> {
              assertThat(assertDoesNotThrow(() -> release.await(1, TimeUnit.MINUTES))).isTrue();
              return html("<title>Last</title>" + prose("last"));
            });
    signIn();
    addSite();
    click("Kinds");
    see("The crawl is running");
    Await.until(
        "the kind",
        () -> {
          clock.advance(Duration.ofSeconds(1));
          return browser.getPageSource().contains("/tag/*");
        });
    release.countDown();
    see("Up to date");
    click("/tag/*");
    assertThat(browser.findElement(By.id("unlist")).getText()).contains("remove 12 of the 16");
    assertThat(browser.findElement(By.id("exclude")).getText())
        .contains("remove 13 of the 16", "/last");
    click("Unlist them");
    see("your choice: unlist");
    see("Up to date");
    click("Undo");
    click("Let sitewalk decide again");
    browser.findElement(By.xpath("//tr[contains(., '/tag/*')]//span[. = 'listed']"));
  }
}
