package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** Real processes against a real PostgreSQL, with a heartbeat of a second. */
abstract class ClusterFixture extends CommandFixture {
  static final int PAGES = 60;

  static TestPostgres postgres;

  @AutoClose final TestSite engine = new TestSite().on("/", status(200));
  final List<Node> nodes = new ArrayList<>();
  final Semaphore requests = new Semaphore(0);
  volatile long latency;
  String database;

  /** A program that runs the next nodes. */
  List<String> wrapper = List.of();

  record Node(Process process, Path log) {
    String said() throws IOException {
      return Files.readString(log);
    }

    void await(String words) throws Exception {
      Await.until(
          "'" + words + "' in " + log,
          () -> {
            assertThat(process.isAlive() || said().contains(words)).as(said()).isTrue();
            return said().contains(words);
          });
    }

    String origin() throws Exception {
      await("Joined");
      return said().replaceFirst("(?s).*Open (http://[^/]+).*", "$1");
    }

    void signal(String name) throws Exception {
      assertThat(
              new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                  .start()
                  .waitFor())
          .isZero();
    }
  }

  @BeforeAll
  static void startPostgres() throws Exception {
    postgres = new TestPostgres();
  }

  @AfterAll
  static void stopPostgres() throws Exception {
    if (postgres != null) {
      postgres.close();
    }
  }

  @BeforeEach
  void aSiteThatAnswers304() throws SQLException {
    database = postgres.newDatabase();
    site.tagged("/", "<title>Home</title>" + links(numbered(PAGES)))
        .on("/0123456789.txt", typed("text/plain", "0123456789"))
        .otherwise(
            request -> {
              requests.release();
              MockResponse reply =
                  request.getHeaders().get("If-None-Match") != null
                      ? status(304)
                      : html(prose(request.getTarget()), "ETag: \"1\"");
              return reply.newBuilder().headersDelay(latency, TimeUnit.MILLISECONDS).build();
            });
  }

  @AfterEach
  void killNodes() throws InterruptedException {
    for (Node node : nodes) {
      node.process().descendants().forEach(ProcessHandle::destroyForcibly);
      node.process().destroyForcibly().waitFor();
    }
  }

  Node start(String command, Object... more) throws IOException {
    String name = "node" + nodes.size();
    List<String> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx256m",
                "-Dsitewalk.heartbeatMillis=1000",
                "-Dsitewalk.checkpointMillis=500",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                command,
                "--cluster",
                database,
                "--proxy=",
                "--state",
                folder.resolve(name).toString()));
    Stream.of(more).map(Object::toString).forEach(line::add);
    Path log = folder.resolve(name + ".log");
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(wrapper.stream(), line.stream()).toList())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "PGPASSWORD",
                TestPostgres.PASSWORD,
                "SITEWALK_TOKEN",
                ServeFixture.TOKEN,
                "KEY",
                "s3cret"));
    builder.environment().putAll(environment);
    nodes.add(new Node(builder.start(), log));
    return nodes.get(nodes.size() - 1);
  }

  Node watch(String every, Object... more) throws IOException {
    return start(
        "watch",
        Stream.concat(
                Stream.of(
                    site.origin(),
                    "--every",
                    every,
                    "-o",
                    folder.resolve("out"),
                    "--concurrency",
                    1),
                Stream.of(more))
            .toArray());
  }

  void awaitRequests(int count) throws InterruptedException {
    assertThat(requests.tryAcquire(count, 60, TimeUnit.SECONDS)).isTrue();
  }

  List<String> query(String sql) throws SQLException {
    return postgres.query(database, sql);
  }

  static ServeFixture.Reply api(String method, String url, String body) throws IOException {
    return ServeFixture.ask(method, url, body, "Authorization: Bearer " + ServeFixture.TOKEN);
  }
}
