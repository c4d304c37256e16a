package dev.sitewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.Crawler;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.options.Timer;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The process: standard streams, signals and the exit code. */
public final class Main {
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(3);

  private Main() {}

  public static void main(String[] args) {
    if (Stream.of(args).noneMatch(Set.of("-h", "--help", "help", "-V", "--version")::contains)
        && args.length > 0) {
      Crawler.warmUp();
    }
    Thread main = Thread.currentThread();
    CountDownLatch done = new CountDownLatch(1);
    // On Ctrl-C or SIGTERM, give the command a moment to save its work and stop what it started.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  if (done.getCount() > 0) {
                    main.interrupt();
                    try {
                      done.await(TIME_TO_STOP.toMillis(), TimeUnit.MILLISECONDS);
                    } catch (InterruptedException e) {
                      Thread.currentThread().interrupt();
                    }
                  }
                }));
    boolean interactive = Boolean.parseBoolean(System.getProperty("sitewalk.terminal", "false"));
    Terminal terminal =
        new Terminal(stream(FileDescriptor.out), stream(FileDescriptor.err), interactive);
    int code =
        new Sitewalk(
                new Context(
                    terminal,
                    System.getenv(),
                    Clock.systemUTC(),
                    Timer.SYSTEM,
                    Timer.SYSTEM::sleep,
                    List.of()))
            .run(args);
    done.countDown();
    System.exit(code);
  }

  private static PrintStream stream(FileDescriptor descriptor) {
    return new PrintStream(new BufferedOutputStream(new FileOutputStream(descriptor)), true, UTF_8);
  }
}
