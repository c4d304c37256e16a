package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.result.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import okio.Buffer;
import org.junit.jupiter.api.AutoClose;

/** A site whose web server hands out what an upload server has stored. */
abstract class UploadFixture extends CommandFixture {
  @AutoClose UploadServer server;

  <T extends UploadServer> T serve(T started) throws Exception {
    server = started;
    server.start(UploadServer.Disk.FINE);
    environment.putAll(server.environment);
    environment.put("HOME", folder.toString());
    site.robots("Sitemap: " + site.origin() + "/sitemap.xml").otherwise(this::uploaded);
    pages(6);
    return started;
  }

  /** Long names make a sitemap of about a kilobyte a page. */
  void pages(int count) {
    String[] paths =
        Stream.of(numbered(count)).map(path -> path + "-" + "x".repeat(900)).toArray(String[]::new);
    site.page("/", paths).leaves(paths);
  }

  private MockResponse uploaded(RecordedRequest request) {
    Path file = server.www().resolve(request.getUrl().pathSegments().get(0));
    try {
      return Files.isRegularFile(file)
          ? new MockResponse.Builder().body(new Buffer().write(Files.readAllBytes(file))).build()
          : status(404);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Run publish(Object... more) {
    return publishThrough(server.port, more);
  }

  Run publishThrough(int port, Object... more) {
    return crawl(Stream.concat(server.options(port).stream(), Stream.of(more)).toArray());
  }

  Path remote(String name) {
    return server.www().resolve(name);
  }

  void assertUploaded(Run run) {
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(remote("sitemap.xml")).hasSameBinaryContentAs(folder.resolve("out/sitemap.xml"));
  }

  static void assertFailed(Run run, String... words) {
    assertThat(run.code()).as(run.err()).isEqualTo(3);
    assertThat(run.err()).contains(words).doesNotContain(UploadServer.password());
  }
}
