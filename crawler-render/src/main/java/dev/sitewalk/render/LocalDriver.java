package dev.sitewalk.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * A chromedriver process of our own. Neither it nor its browser outlives this JVM, even one that is
 * killed.
 */
final class LocalDriver implements AutoCloseable {
  private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");

  /** Waits for this JVM's end to close its input, then kills the processes that it was told of. */
  private static final String WATCHDOG =
      "trap '' INT TERM HUP; while read -r pid; do pids=\"$pids $pid\"; done; kill -9 $pids; sleep 1; rm -rf \"$0\"";

  private static final int MAX_TRIES = 5;

  private final Path scratch;
  private final Process driver;
  private final @Nullable Process watchdog;
  private final Set<ProcessHandle> processes = new LinkedHashSet<>();

  private @Nullable URI address;

  /** Starts one, and waits until it listens. */
  static LocalDriver start(Path program) throws IOException {
    for (int tries = 1; ; tries++) {
      LocalDriver driver = new LocalDriver(program);
      try {
        driver.address = driver.awaitAddress();
        return driver;
      } catch (IOException e) {
        driver.close();
        // It takes a port that is free for IPv6, and ends if that is in use for IPv4.
        if (tries == MAX_TRIES || !String.valueOf(e.getMessage()).contains("port not available")) {
          throw e;
        }
      }
    }
  }

  private LocalDriver(Path program) throws IOException {
    scratch = Files.createTempDirectory("sitewalk-browser-");
    ProcessBuilder command =
        new ProcessBuilder(program.toString(), "--port=0").redirectErrorStream(true);
    // The profile, and whatever else the browser writes, goes where it will be removed.
    Stream.of("TMPDIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")
        .forEach(name -> command.environment().put(name, scratch.toString()));
    watchdog =
        new File("/bin/sh").exists()
            ? new ProcessBuilder("/bin/sh", "-c", WATCHDOG, scratch.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
            : null;
    try {
      driver = command.start();
    } catch (IOException e) {
      if (watchdog != null) {
        watchdog.destroyForcibly();
      }
      FileUtils.deleteQuietly(scratch.toFile());
      throw e;
    }
    adoptProcesses();
  }

  URI address() {
    return requireNonNull(address);
  }

  private URI awaitAddress() throws IOException {
    BufferedReader output = driver.inputReader(UTF_8);
    String last = "it printed nothing";
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      Matcher started = STARTED.matcher(line);
      if (started.find()) {
        Thread drain = new Thread(() -> discard(output), "sitewalk-driver-output");
        drain.setDaemon(true);
        drain.start();
        return URI.create("http://127.0.0.1:" + started.group(1));
      }
      last = line;
    }
    throw new IOException("chromedriver did not start: " + last);
  }

  /** Notes the driver and the browser that it has started, whose other processes end with it. */
  void adoptProcesses() throws IOException {
    for (ProcessHandle process :
        Stream.concat(Stream.of(driver.toHandle()), driver.children()).toList()) {
      if (processes.add(process) && watchdog != null) {
        watchdog.getOutputStream().write((process.pid() + "\n").getBytes(UTF_8));
        watchdog.getOutputStream().flush();
      }
    }
  }

  @Override
  public void close() {
    List<ProcessHandle> all =
        processes.stream()
            .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
            .distinct()
            .toList();
    all.forEach(ProcessHandle::destroyForcibly);
    if (watchdog != null) {
      watchdog.destroyForcibly();
    }
    driver.onExit().completeOnTimeout(driver, 2, TimeUnit.SECONDS).join();
    // A dying process may still be writing there.
    for (int tries = 0; tries < 20 && !FileUtils.deleteQuietly(scratch.toFile()); tries++) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
    }
  }

  private static void discard(Reader output) {
    try {
      output.transferTo(Writer.nullWriter());
    } catch (IOException closed) {
      // The driver has ended.
    }
  }
}
