package dev.sitewalk.cli.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.text.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command of the user's, run in the shell. Nothing from a site is ever part of its line. */
public record ShellCommand(String command, Duration timeout) {
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(2);

  public ShellCommand {
    if (timeout.isZero()) {
      throw new UsageException("--after-timeout", "--after-timeout must be more than zero.");
    }
  }

  /** Returns how it failed, or null. */
  public @Nullable String run(Map<String, String> variables, Terminal terminal)
      throws InterruptedException {
    boolean windows = System.getProperty("os.name").startsWith("Windows");
    ProcessBuilder shell =
        new ProcessBuilder(
                windows ? List.of("cmd", "/c", command) : List.of("/bin/sh", "-c", command))
            .redirectErrorStream(true);
    shell.environment().putAll(variables);
    Process process = null;
    try {
      process = shell.start();
      process.getOutputStream().close();
      // Its output joins our messages, since standard output is for --json.
      BufferedReader output = process.inputReader(UTF_8);
      CompletableFuture<Void> copied =
          CompletableFuture.runAsync(
              () -> output.lines().forEach(terminal.err()::println), ShellCommand::inBackground);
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

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "sitewalk-command");
    thread.setDaemon(true);
    thread.start();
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
}
