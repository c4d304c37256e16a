package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.result.Run;
import dev.sitewalk.testing.Relay;
import dev.sitewalk.testing.TestSite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every protocol. */
@ParameterizedClass
@ValueSource(classes = {UploadServer.Sftp.class, UploadServer.Ftps.class, UploadServer.S3.class})
class UploadTest extends UploadFixture {
  @Parameter Class<? extends UploadServer> kind;

  @BeforeEach
  void start() throws Exception {
    UploadServer.assumeAccount();
    serve(kind.getDeclaredConstructor().newInstance());
  }

  @Test
  void itSendsWhatHasChangedAndRemovesOnlyItsOwnStaleFiles() throws Exception {
    Files.writeString(remote("sitemap-part-9.xml"), "<urlset/>");
    Run first = publish("--max-urls-per-file", 3, "--json");
    assertUploaded(first);
    assertThat(first.err()).contains("Uploaded 4 files", "It is live.");
    assertThat(first.json().get("live").asBoolean()).isTrue();
    if (!(server instanceof UploadServer.S3)) {
      assertThat(Files.getPosixFilePermissions(remote("sitemap-part-2.xml")))
          .contains(PosixFilePermission.OTHERS_READ);
    }

    // Neither an idle run nor one that has lost its state sends anything.
    assertThat(publish("--max-urls-per-file", 3).err()).contains("No change to upload");
    FileUtils.deleteDirectory(state().toFile());
    assertThat(publish("--max-urls-per-file", 3).err()).contains("No change to upload");

    FileUtils.deleteDirectory(state().toFile());
    assertUploaded(publish());
    assertThat(server.files()).containsExactly("sitemap-part-9.xml", "sitemap.xml");

    Files.delete(remote("sitemap.xml"));
    assertUploaded(publish());
    try (Stream<Path> kept = Files.list(state())) {
      for (Path file : kept.toList()) {
        assertThat(new String(Files.readAllBytes(file), UTF_8))
            .doesNotContain(UploadServer.password());
      }
    }
  }

  @Test
  void aWrongPasswordFailsTheUploadAndHoldsSearchEnginesBack() throws Exception {
    try (TestSite engine = new TestSite().on("/", status(200))) {
      site.on("/0123456789.txt", typed("text/plain", "0123456789"));
      Object[] submit = {
        "--submit", "--indexnow-key", "0123456789", "--indexnow-endpoint", engine.origin()
      };
      environment.putAll(Map.of("SECRET", "wr0ng-one", "AWS_SECRET_ACCESS_KEY", "wr0ng-one"));
      Run refused = publish(submit);
      assertFailed(
          refused,
          "Cannot upload to",
          server instanceof UploadServer.S3 ? "check the access key" : "refused the login");
      assertThat(refused.err()).doesNotContain("wr0ng-one");
      assertThat(engine.requests()).isEmpty();

      environment.putAll(server.environment);
      assertUploaded(publish(submit));
      assertThat(engine.asked()).hasSize(1);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL", "READ_ONLY"})
  void aDestinationThatTakesNothingKeepsItsSitemap(UploadServer.Disk disk) throws Exception {
    publish();
    String before = Files.readString(remote("sitemap.xml"));
    pages(40);
    server.start(disk);
    assertFailed(publish(), "could not write sitemap.xml");
    assertThat(remote("sitemap.xml")).hasContent(before);
    assertThat(server.files()).containsExactly("sitemap.xml");
  }

  @Test
  void aConnectionThatIsCutHalfwayLeavesTheOldSitemapAndTheNextRunMendsAll() throws Exception {
    publish();
    String before = Files.readString(remote("sitemap.xml"));
    pages(100);
    assertFailed(publishUntilCut(), "Cannot upload to");
    assertThat(remote("sitemap.xml")).hasContent(before);
    assertUploaded(publish());
    assertThat(server.files()).containsExactly("sitemap.xml");
  }

  /** FTP's data has a connection of its own, so there the server is slowed down and then killed. */
  private Run publishUntilCut() throws Exception {
    if (server instanceof UploadServer.Ftps ftps) {
      ftps.settings = List.of("local_max_rate=20000");
      server.start(UploadServer.Disk.FINE);
      CompletableFuture<Run> run = CompletableFuture.supplyAsync(this::publish);
      Await.until("a temporary file", () -> server.files().size() > 1);
      ftps.settings = List.of();
      server.start(UploadServer.Disk.FINE);
      return run.join();
    }
    try (Relay relay = new Relay(server.port)) {
      relay.cutAfter(50_000);
      return publishThrough(relay.port());
    }
  }
}
