package dev.sitewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.openqa.selenium.By;
import org.openqa.selenium.JavascriptException;
import org.openqa.selenium.Keys;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

/** Uses {@code serve} in Chromium. */
abstract class BrowserFixture extends ServeFixture {
  ChromeDriver browser;

  /** Starts the server, and opens the link that it prints. */
  void signIn(Object... options) throws Exception {
    browser = Chromium.open(folder);
    environment.remove("SITEWALK_TOKEN");
    serve(options);
    browser.get(log.toString(UTF_8).lines().findFirst().orElseThrow().substring("Open ".length()));
  }

  @AfterEach
  void quit() {
    Optional.ofNullable(browser).ifPresent(ChromeDriver::quit);
  }

  /** Waits for the page to show some text, and returns the innermost element that does. */
  WebElement see(String text) {
    List<WebElement> found =
        browser.findElements(
            By.xpath("(//body//*[text()[contains(., \"" + text + "\")]])[last()]"));
    assertThat(found)
        .withFailMessage(
            () ->
                "'"
                    + text
                    + "' is not on this page:\n"
                    + browser.findElement(By.tagName("body")).getText()
                    + "\nThe server said:\n"
                    + log.toString(UTF_8))
        .isNotEmpty();
    return found.get(0);
  }

  /** A live page may replace the element between its finding and the click. */
  void click(String text) {
    String exact = "(//a | //button)[normalize-space() = \"" + text + "\"]";
    By control =
        By.xpath(
            exact
                + " | (//a | //button)[starts-with(normalize-space(), \""
                + text
                + "\")][not("
                + exact
                + ")]");
    for (int tries = 1; ; tries++) {
      try {
        WebElement found = browser.findElement(control);
        // Chromium may drop a click on a page that it has not painted yet.
        browser.executeAsyncScript(
            "const paint = () => requestAnimationFrame(() => requestAnimationFrame(() => arguments[0]()));"
                + "document.readyState === 'complete' ? paint() : addEventListener('load', paint)");
        found.click();
        return;
      } catch (StaleElementReferenceException | JavascriptException replaced) {
        if (tries == 5) {
          throw replaced;
        }
      }
    }
  }

  void addSite() {
    browser.findElement(By.name("url")).sendKeys(site.origin().substring(7), Keys.ENTER);
  }

  WebElement field(String name) {
    return browser.findElement(By.name(name));
  }

  void type(String name, String text) {
    field(name).clear();
    field(name).sendKeys(text);
  }

  void choose(String name, String words) {
    field(name).findElement(By.xpath("option[. = '" + words + "']")).click();
  }

  /** Returns the page's text, in which nothing may be of use only at a terminal. */
  String shown() {
    String text = browser.findElement(By.tagName("body")).getText();
    assertThat(text).doesNotContainPattern("(^|\\s)--[a-z]").doesNotContain(folder.toString());
    return text;
  }
}
