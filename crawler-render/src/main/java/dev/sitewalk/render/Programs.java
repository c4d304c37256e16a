package dev.sitewalk.render;

import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Setting;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the installed browser and its driver. Nothing is ever downloaded. */
final class Programs {
  private static final List<String> BROWSERS =
      List.of("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome");
  private static final List<String> USUAL_PLACES =
      List.of(
          "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
          "/Applications/Chromium.app/Contents/MacOS/Chromium",
          "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe");
  private static final String INSTALL = "On Debian: apt install chromium chromium-driver.";

  private final List<String> path;

  Programs(String path) {
    this.path = List.of(path.split(File.pathSeparator, -1));
  }

  Path browser(@Nullable String named) {
    if (named != null) {
      return find(Stream.concat(
              named.contains("/") || named.contains(File.separator)
                  ? Stream.of(new File(named))
                  : Stream.empty(),
              onPath(named)))
          .orElseThrow(
              () ->
                  new CrawlException(
                      CrawlException.Kind.BROWSER,
                      Setting.BROWSER,
                      " "
                          + Browser.withoutSecrets(named)
                          + " is no program; give the path of Chromium or Chrome, or a URL."));
    }
    return find(Stream.concat(
            BROWSERS.stream().flatMap(this::onPath), USUAL_PLACES.stream().map(File::new)))
        .orElseThrow(
            () ->
                new CrawlException(
                    CrawlException.Kind.BROWSER,
                    Setting.RENDER,
                    " needs Chromium or Chrome, and none is on PATH; install one, or name it with ",
                    Setting.BROWSER,
                    ". " + INSTALL));
  }

  Path driver(Path browser) {
    return find(Stream.concat(
            inFolder(String.valueOf(browser.getParent()), "chromedriver"),
            Stream.of("chromedriver", "chromium.chromedriver").flatMap(this::onPath)))
        .orElseThrow(
            () ->
                new CrawlException(
                    CrawlException.Kind.BROWSER,
                    Setting.RENDER,
                    " needs the chromedriver that matches "
                        + browser
                        + ", beside it or on PATH. "
                        + INSTALL));
  }

  private Stream<File> onPath(String name) {
    return path.stream()
        .filter(folder -> !folder.isEmpty())
        .flatMap(folder -> inFolder(folder, name));
  }

  private static Stream<File> inFolder(String folder, String name) {
    return Stream.of(new File(folder, name), new File(folder, name + ".exe"));
  }

  private static Optional<Path> find(Stream<File> candidates) {
    return candidates
        .filter(file -> file.isFile() && file.canExecute())
        .findFirst()
        .map(file -> file.toPath().toAbsolutePath());
  }
}
