package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.testing.ReleasedShop;
import dev.sitewalk.testing.TestSite;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A real process, killed at seeded random points. */
class KillTest extends CommandFixture {
  private static final int PAGES = 300;

  private final Semaphore requests = new Semaphore(0);

  private void serve(String prefix) {
    site.otherwise(
        request -> {
          requests.release();
          String[] links =
              new Random(request.getTarget().hashCode())
                  .ints(6, 0, PAGES)
                  .mapToObj(i -> prefix + i)
                  .toArray(String[]::new);
          return html(TestSite.prose(request.getTarget()) + TestSite.links(links))
              .newBuilder()
              .headersDelay(20, TimeUnit.MILLISECONDS)
              .build();
        });
  }

  private Process start() throws IOException {
    requests.drainPermits();
    return start(
        site.origin(),
        "--proxy=",
        "--out",
        folder.resolve("out").toString(),
        "--max-urls-per-file",
        "2",
        "--force");
  }

  private Process start(String... args) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(List.of(args));
    command.addAll(List.of("--state", state().toString()));
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }

  private Map<String, String> files(String name) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (DirectoryStream<Path> all = Files.newDirectoryStream(folder.resolve(name))) {
      for (Path file : all) {
        files.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return files;
  }

  private void assertIndexNamesOnlyWholeFiles() throws IOException {
    String index = read("out/sitemap.xml");
    assertThat(index).endsWith("</sitemapindex>\n");
    for (Matcher part = Pattern.compile("([^/]+)</loc>").matcher(index); part.find(); ) {
      assertThat(read("out/" + part.group(1))).endsWith("</urlset>\n");
    }
  }

  private void assertEndsLikeAnUnbrokenRun() throws Exception {
    assertThat(start().waitFor()).isZero();
    crawl(
        "--state",
        folder.resolve("other"),
        "--out",
        folder.resolve("unbroken"),
        "--max-urls-per-file",
        2,
        "--concurrency",
        32);
    assertThat(files("out")).isEqualTo(files("unbroken"));
  }

  @Test
  void killedWhileCrawling() throws Exception {
    serve("/p");
    Random random = new Random(1);
    for (boolean forcibly : new boolean[] {true, false, true}) {
      Process process = start();
      assertThat(requests.tryAcquire(20 + random.nextInt(60), 60, TimeUnit.SECONDS)).isTrue();
      if (forcibly) {
        process.destroyForcibly();
      } else {
        process.destroy();
      }
      process.waitFor();
      assertThat(folder.resolve("out")).doesNotExist();
    }
    assertThat(read("log")).contains("Resuming");
    assertEndsLikeAnUnbrokenRun();
  }

  @Test
  void killedWhilePublishing() throws Exception {
    serve("/old");
    crawl("--max-urls-per-file", 2, "--concurrency", 32, "--state", folder.resolve("old"));
    serve("/p");
    Random random = new Random(2);
    Path firstPart = folder.resolve("out/sitemap-part-1.xml");
    String before = Files.readString(firstPart);
    for (boolean amidRenames : new boolean[] {false, false, true}) {
      int staged = 1 + random.nextInt(20);
      Process process = start();
      while (process.isAlive()
          && (amidRenames
              ? Files.readString(firstPart).equals(before)
              : stagedBy(process) < staged)) {
        LockSupport.parkNanos(100_000);
      }
      assertThat(process.destroyForcibly().waitFor()).as("killed before its end").isNotZero();
      if (!amidRenames) {
        assertThat(stagedBy(process)).as("killed with files half-way").isPositive();
      }
      assertIndexNamesOnlyWholeFiles();
    }
    assertEndsLikeAnUnbrokenRun();
  }

  private long stagedBy(Process process) {
    return Stream.of(folder.resolve("out").toFile().list())
        .filter(name -> name.startsWith(".sitewalk-" + process.pid() + "-"))
        .count();
  }

  @Test
  void killedWhileUpgradingTheState() throws Exception {
    Path file = ReleasedShop.unpack("format1/plain", state());
    // Enough pages that the upgrade spills into the write-ahead log long before it commits.
    try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement sql = db.createStatement()) {
      sql.execute(
          "WITH RECURSIVE n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < 400000) INSERT INTO url SELECT i, 'http://shop.test/' || i FROM n");
      sql.execute(
          "INSERT INTO page SELECT id, 1, NULL, (SELECT record FROM page WHERE id = 1) FROM url WHERE id >= 100");
    }
    Process process = start("why", ReleasedShop.URL);
    while (process.isAlive() && new File(file + "-wal").length() == 0) {
      Thread.sleep(1);
    }
    process.destroyForcibly().waitFor();
    try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement sql = db.createStatement()) {
      assertThat(sql.executeQuery("PRAGMA user_version").getInt(1))
          .as("killed before the end")
          .isEqualTo(1);
      sql.execute("DELETE FROM page WHERE id >= 100");
      sql.execute("DELETE FROM url WHERE id >= 100");
    }
    ReleasedShop.serve(site);
    clock.advance(Duration.ofDays(800));
    run(
        ReleasedShop.URL,
        "--proxy",
        site.origin(),
        "--state",
        state(),
        "--out",
        folder.resolve("out"));
    assertThat(read("out/sitemap.xml")).isEqualTo(ReleasedShop.sitemap("format1/plain"));
  }
}
