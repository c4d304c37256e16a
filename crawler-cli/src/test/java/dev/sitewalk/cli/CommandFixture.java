package dev.sitewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.server.schedule.LocalScheduler;
import dev.sitewalk.testing.TestClock;
import dev.sitewalk.testing.TestSite;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in this process, against a {@link TestSite}. */
abstract class CommandFixture {
  @AutoClose final TestSite site = new TestSite();
  final TestClock clock = new TestClock();
  final Map<String, String> environment = new HashMap<>();
  @TempDir Path folder;
  Instant stopAt = Instant.MIN;
  LocalScheduler.Sleeper sleeper = this::sleep;

  /** Moves the clock instead of waiting, and acts as Ctrl-C at {@link #stopAt}. */
  void sleep(Duration span) throws InterruptedException {
    clock.advance(span);
    if (clock.instant().isAfter(stopAt)) {
      throw new InterruptedException();
    }
  }

  record Run(int code, String out, String err) {
    JsonNode json() throws IOException {
      return new ObjectMapper().readTree(out);
    }
  }

  Run run(Object... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), false);
    int code =
        new Sitewalk(new Context(terminal, environment, clock, clock, sleeper, List.of()))
            .run(Stream.of(args).map(Object::toString).toArray(String[]::new));
    return new Run(code, out.toString(UTF_8), err.toString(UTF_8));
  }

  Run crawl(Object... more) {
    site.forget();
    return run(
        Stream.concat(
                Stream.of(site.origin(), "--state", state(), "--out", folder.resolve("out")),
                Stream.of(more))
            .toArray());
  }

  Path state() {
    return folder.resolve("state");
  }

  Path file(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), content);
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }
}
