package dev.sitewalk.cli;

import dev.sitewalk.testing.Browsers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** A headless browser for tests, which saves its downloads in a folder. */
final class Chromium {
  private Chromium() {}

  static ChromeDriver open(Path downloads) {
    Path driver = Browsers.assumeInstalled();
    ChromeOptions options =
        new ChromeOptions()
            .addArguments(
                "--headless",
                "--no-sandbox",
                "--disable-background-networking",
                "--disable-component-update",
                "--no-proxy-server",
                "--window-size=1200,900")
            .setExperimentalOption(
                "prefs", Map.of("download.default_directory", downloads.toString()));
    ChromeDriver browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(driver.toFile()).build(),
            options);
    browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(20));
    return browser;
  }
}
