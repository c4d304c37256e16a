package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.result.Run;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

/** Whom an upload trusts, and what it will not replace. */
class UploadSafetyTest extends UploadFixture {
  @Test
  void anSshServerMustBeKnownOrHaveTheGivenFingerprint() throws Exception {
    var ssh = serve(new UploadServer.Sftp());
    String url = ssh.url(UploadServer.user() + ":${SECRET}", ssh.port);
    assertFailed(
        crawl("--publish", url),
        "not a known host",
        ssh.fingerprint("ed25519"),
        "--ssh-fingerprint");
    assertFailed(
        crawl("--publish", url, "--ssh-fingerprint", "SHA256:" + "A".repeat(43)), "impostor");
    ssh.run("ssh-keygen -q -t ed25519 -N '' -f other");
    file(".ssh/known_hosts", "[127.0.0.1]:" + ssh.port + " " + ssh.run("cat other.pub"));
    assertFailed(crawl("--publish", url), "not the one in known_hosts");
    assertThat(server.files()).isEmpty();

    assertUploaded(crawl("--publish", url, "--ssh-fingerprint", ssh.fingerprint("ecdsa")));
    pages(7);
    file(".ssh/known_hosts", "[127.0.0.1]:" + ssh.port + " " + ssh.run("cat host-ecdsa.pub"));
    ssh.run("ssh-keygen -H -f " + folder.resolve(".ssh/known_hosts"));
    assertUploaded(crawl("--publish", url));
  }

  @Test
  void aKeyLogsInWithThePasswordAsItsPassphrase() throws Exception {
    var ssh = serve(new UploadServer.Sftp());
    ssh.run("ssh-keygen -q -t ed25519 -N phrase -f key");
    assertUploaded(
        crawl(
            "--publish",
            ssh.url(UploadServer.user() + ":phrase", ssh.port),
            "--ssh-key",
            ssh.home.resolve("key"),
            "--ssh-fingerprint",
            ssh.fingerprint("ed25519")));
  }

  @Test
  void ftpNeedsTlsAndATrustedCertificateForItsName() throws Exception {
    var ftps = serve(new UploadServer.Ftps());
    String url = ftps.options(ftps.port).get(1).toString();
    assertFailed(crawl("--publish", url, "--insecure"), "certificate is not trusted");
    assertFailed(
        publish("--publish", url.replace("127.0.0.1", "localhost")), "certificate is not trusted");
    ftps.settings = List.of("ssl_enable=NO");
    server.start(UploadServer.Disk.FINE);
    assertFailed(publish(), "would not use TLS");
    assertThat(server.files()).isEmpty();
  }

  @Test
  void someoneElsesSitemapGetsTheShrinkGuardAndTheirPageIsNeverReplaced() throws Exception {
    serve(new UploadServer.Sftp());
    Files.writeString(
        remote("sitemap.xml"),
        "<sitemapindex><sitemap><loc>"
            + site.origin()
            + "/posts.xml</loc></sitemap></sitemapindex>");
    Files.writeString(
        remote("posts.xml"),
        Stream.of(numbered(30))
            .map(path -> "<url><loc>" + site.origin() + "/old" + path + "</loc></url>")
            .collect(joining("", "<urlset>", "</urlset>")));
    assertFailed(
        publish("--no-site-sitemap"),
        "Nothing was uploaded",
        "30 of the 30 URLs in the destination's sitemap.xml",
        "--force");
    assertUploaded(publish("--force"));

    Files.writeString(remote("sitemap.html"), "Written by hand");
    assertFailed(
        publish("--format", "xml,html", "--force"),
        "sitemap.html there was not written by sitewalk");
    assertThat(server.files()).containsExactly("posts.xml", "sitemap.html", "sitemap.xml");
  }

  @Test
  void aFindingToFailOnStopsTheUpload() throws Exception {
    serve(new UploadServer.Sftp());
    site.page("/", "/gone");
    assertThat(publish("--fail-on", "broken-link").code()).isEqualTo(4);
    assertThat(server.files()).isEmpty();
  }

  @Test
  void aFolderThatTheSiteDoesNotServeIsFoundOutAtThePublicAddress() throws Exception {
    serve(new UploadServer.Sftp());
    try (TestSite live = new TestSite()) {
      Run run =
          publish("--public-url", live.origin(), "--user", "me:staging", "--fail-on", "not-live");
      assertThat(run.code()).isEqualTo(4);
      assertThat(run.err())
          .contains(
              "There is no sitemap at " + live.origin() + "/sitemap.xml",
              "Check that --publish names the folder",
              "robots.txt does not name");
      assertThat(live.requests())
          .allMatch(request -> request.getHeaders().get("Authorization") == null);
    }
  }

  @Test
  void s3GetsEachFilesTypeAndTheIndexLast() throws Exception {
    serve(new UploadServer.S3());
    assertUploaded(publish("--format", "xml,txt,html", "--max-urls-per-file", 5));
    assertThat(Files.getLastModifiedTime(remote("sitemap.xml")))
        .isGreaterThanOrEqualTo(Files.getLastModifiedTime(remote("sitemap-part-1.xml")));
    Map.of(
            "sitemap.xml",
            "application/xml",
            "sitemap.txt",
            "text/plain",
            "sitemap.html",
            "text/html")
        .forEach((name, type) -> assertThat(typeOf(name)).startsWith(type));
  }

  private String typeOf(String name) {
    try {
      return new String((byte[]) Files.getAttribute(remote(name), "user:user.content-type"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aWatchUploadsAgainAfterAnOutageAndSaysSoOnce() throws Exception {
    serve(new UploadServer.Sftp());
    try (TestSite chat = new TestSite().on("/hook", status(200))) {
      sleeper =
          span -> {
            sleep(span);
            String time = clock.instant().toString().substring(11, 16);
            if (time.equals("00:30")) {
              pages(7);
              server.stop();
            } else if (time.equals("02:30")) {
              Assertions.assertDoesNotThrow(() -> server.start(UploadServer.Disk.FINE));
            }
          };
      stopAt = clock.instant().plus(Duration.ofMinutes(270));
      Run run =
          run(
              Stream.concat(
                      Stream.of(
                          "watch",
                          site.origin(),
                          "--every",
                          "1h",
                          "--state",
                          state(),
                          "-o",
                          folder.resolve("out"),
                          "--notify",
                          chat.origin() + "/hook"),
                      server.options(server.port).stream())
                  .toArray());
      assertThat(run.err()).contains("Cannot upload", "not-live: The sitemap at");
      assertThat(remote("sitemap.xml")).content().contains("/p6-");
      assertThat(chat.requests())
          .map(request -> request.getBody().utf8().replaceFirst(".*\"outcome\":\"(\\w+).*", "$1"))
          .containsExactly("failed", "recovered");
    }
  }
}
