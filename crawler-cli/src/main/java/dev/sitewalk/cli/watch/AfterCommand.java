package dev.sitewalk.cli.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sitewalk.SiteNotes;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.result.Summary;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.text.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code --after}: a shell command that runs until it has succeeded once for the files as they are.
 */
public record AfterCommand(String command, Duration timeout) {
  /**
   * Holds a stamp for each of the last sets of files that it succeeded for, since a site may have
   * several sitemaps.
   */
  private static final String NOTE = "after";

  private static final int STAMPS_KEPT = 32;
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(2);

  public AfterCommand {
    if (timeout.isZero()) {
      throw new UsageException("--after-timeout", "--after-timeout must be more than zero.");
    }
  }

  /**
   * Returns false if the command ran and failed. Nothing from the site is ever part of the command
   * line.
   */
  public boolean runIfDue(
      SiteNotes notes, Publication publication, Summary summary, Terminal terminal)
      throws InterruptedException {
    if (!publication.changed() && notes.get(NOTE).lines().anyMatch(stamp(publication)::equals)) {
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
    String failure = run(shell, terminal);
    if (failure == null) {
      notes.put(
          NOTE,
          Stream.concat(Stream.of(stamp(publication)), notes.get(NOTE).lines())
              .limit(STAMPS_KEPT)
              .collect(joining("\n")));
    } else {
      terminal.say("The --after command " + failure + "; it will run again after the next crawl.");
    }
    return failure == null;
  }

  /** Returns how it failed, or null. */
  private @Nullable String run(ProcessBuilder shell, Terminal terminal)
      throws InterruptedException {
    Process process = null;
    try {
      process = shell.start();
      process.getOutputStream().close();
      // Its output joins our messages, since standard output is for --json.
      BufferedReader output = process.inputReader(UTF_8);
      CompletableFuture<Void> copied =
          CompletableFuture.runAsync(() -> output.lines().forEach(terminal.err()::println));
      if (!process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
        return "was stopped after " + Words.duration(timeout) + " (--after-timeout)";
      }
      copied.exceptionally(unreadable -> null).completeOnTimeout(null, 1, TimeUnit.SECONDS).join();
      return process.exitValue() == 0 ? null : "failed with exit code " + process.exitValue();
    } catch (IOException e) {
      return "could not be started: " + e.getMessage();
    } finally {
      if (process != null && process.isAlive()) {
        stop(process);
      }
    }
  }

  private static void stop(Process process) {
    List<ProcessHandle> all =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    all.forEach(ProcessHandle::destroy);
    CompletableFuture.allOf(
            all.stream().map(ProcessHandle::onExit).toArray(CompletableFuture[]::new))
        .completeOnTimeout(null, TIME_TO_STOP.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    all.forEach(ProcessHandle::destroyForcibly);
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
