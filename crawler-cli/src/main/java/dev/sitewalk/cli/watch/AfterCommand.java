package dev.sitewalk.cli.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Summary;
import dev.sitewalk.sitemap.Publication;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * {@code --after}: a shell command that runs until it has succeeded once for the files as they are.
 */
public record AfterCommand(String command) {
  private static final String DONE_FOR = "after.files";

  /**
   * Returns false if the command ran and failed. Nothing from the site is ever part of the command
   * line.
   */
  public boolean runIfDue(
      CrawlStore store, Publication publication, Summary summary, Terminal terminal)
      throws InterruptedException {
    if (!publication.changed() && store.get(DONE_FOR).equals(stamp(publication))) {
      return true;
    }
    boolean windows = System.getProperty("os.name").startsWith("Windows");
    ProcessBuilder shell =
        new ProcessBuilder(
                windows ? List.of("cmd", "/c", command) : List.of("/bin/sh", "-c", command))
            .redirectErrorStream(true);
    shell
        .environment()
        .putAll(
            Map.of(
                "SITEWALK_SITEMAP", publication.files().get(0).toAbsolutePath().toString(),
                "SITEWALK_LISTED", String.valueOf(summary.listed()),
                "SITEWALK_ADDED", String.valueOf(summary.added()),
                "SITEWALK_CHANGED", String.valueOf(summary.changed()),
                "SITEWALK_REMOVED", String.valueOf(summary.removed())));
    int code = run(shell, terminal);
    if (code == 0) {
      store.set(DONE_FOR, stamp(publication));
      store.commit();
    } else {
      terminal.say(
          "The --after command failed with exit code "
              + code
              + "; it will run again after the next crawl.");
    }
    return code == 0;
  }

  private static int run(ProcessBuilder shell, Terminal terminal) throws InterruptedException {
    Process process = null;
    try {
      process = shell.start();
      process.getOutputStream().close();
      // Its output joins our messages, since standard output is for --json.
      BufferedReader output = process.inputReader(UTF_8);
      CompletableFuture<Void> copied =
          CompletableFuture.runAsync(() -> output.lines().forEach(terminal.err()::println));
      int code = process.waitFor();
      copied.exceptionally(unreadable -> null).completeOnTimeout(null, 1, TimeUnit.SECONDS).join();
      return code;
    } catch (IOException e) {
      throw new CrawlException("Cannot start the --after command: " + e.getMessage() + ".", e);
    } finally {
      if (process != null && process.isAlive()) {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroy();
        children.forEach(ProcessHandle::destroy);
      }
    }
  }

  private static String stamp(Publication publication) {
    return String.valueOf(
        publication.files().stream()
            .map(Path::toFile)
            .map(file -> file.getName() + " " + file.length() + " " + file.lastModified())
            .toList()
            .hashCode());
  }
}
