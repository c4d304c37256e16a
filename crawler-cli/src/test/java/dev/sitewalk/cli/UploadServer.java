package dev.sitewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Assumptions;

/**
 * A real server on loopback that stores uploads in a folder. Tests are skipped unless {@code
 * -Dupload.login=name:password} names an account of this machine; .ci/run makes one.
 */
abstract class UploadServer implements AutoCloseable {
  private static final String LOGIN = System.getProperty("upload.login", "");

  final Path home;
  final int port = freePort();
  final Map<String, String> environment = new HashMap<>();
  private Process process;

  /** How a server is started. */
  enum Disk {
    FINE,
    FULL,
    READ_ONLY
  }

  UploadServer() throws IOException {
    assumeAccount();
    home =
        Files.createTempDirectory(
            "sitewalk-upload",
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-xr-x")));
    Files.createDirectories(www());
    environment.put("SECRET", password());
  }

  static void assumeAccount() {
    Assumptions.assumeFalse(LOGIN.isEmpty(), "no account for uploads is given");
  }

  static String user() {
    return LOGIN.split(":", 2)[0];
  }

  static String password() {
    return LOGIN.split(":", 2)[1];
  }

  static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  /** Returns the folder that uploads land in. */
  Path www() {
    return home.resolve("bucket/www");
  }

  /** Returns the options that upload to it, through this port. */
  abstract List<Object> options(int through);

  abstract String commandLine(Disk disk) throws IOException;

  /**
   * A full disk is a limit on each file's size. New files are private unless their client says
   * otherwise.
   */
  void start(Disk disk) throws Exception {
    stop();
    Files.setPosixFilePermissions(
        www(), PosixFilePermissions.fromString(disk == Disk.READ_ONLY ? "r-xr-xr-x" : "rwxrwxrwx"));
    String limits = disk == Disk.FULL ? "trap '' XFSZ; ulimit -f 16; " : "";
    Process started =
        new ProcessBuilder("sh", "-c", limits + "exec " + commandLine(disk))
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("log").toFile())
            .start();
    process = started;
    Await.until(
        "the server",
        () -> {
          assertThat(started.isAlive()).as(Files.readString(home.resolve("log"))).isTrue();
          try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
          } catch (IOException notYet) {
            return false;
          }
        });
  }

  void stop() throws InterruptedException {
    if (process != null) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().waitFor();
    }
  }

  List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(www())) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  String run(String line) throws IOException {
    return new String(
        new ProcessBuilder("sh", "-c", line)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .start()
            .getInputStream()
            .readAllBytes(),
        UTF_8);
  }

  @Override
  public void close() throws IOException {
    try {
      stop();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    FileUtils.deleteDirectory(home.toFile());
  }

  /** OpenSSH. */
  static final class Sftp extends UploadServer {
    Sftp() throws IOException {
      run(
          "mkdir -p /run/sshd; for key in ed25519 ecdsa; do ssh-keygen -q -t $key -N '' -f host-$key; done");
    }

    String fingerprint(String type) throws IOException {
      return run("ssh-keygen -l -f host-" + type).split(" ", -1)[1];
    }

    String url(String login, int through) {
      return "sftp://" + login + "@127.0.0.1:" + through + www();
    }

    @Override
    List<Object> options(int through) {
      try {
        return List.of(
            "--publish",
            url(user() + ":${SECRET}", through),
            "--ssh-fingerprint",
            fingerprint("ed25519"));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    String commandLine(Disk disk) throws IOException {
      Files.write(
          home.resolve("config"),
          List.of(
              "ListenAddress 127.0.0.1:" + port,
              "HostKey " + home + "/host-ed25519",
              "HostKey " + home + "/host-ecdsa",
              "PidFile none",
              "AllowUsers " + user(),
              "AuthorizedKeysFile " + home + "/key.pub",
              "StrictModes no",
              "Subsystem sftp internal-sftp -u 077"));
      return "/usr/sbin/sshd -D -f config";
    }
  }

  /** vsftpd, which wants the login's TLS session used again for each transfer. */
  static final class Ftps extends UploadServer {
    List<String> settings = List.of();

    Ftps() throws IOException {
      run(
          "mkdir empty; openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem");
    }

    @Override
    List<Object> options(int through) {
      return List.of(
          "--publish",
          "ftps://" + user() + ":${SECRET}@127.0.0.1:" + through + www(),
          "--cacert",
          home.resolve("cert.pem"));
    }

    @Override
    String commandLine(Disk disk) throws IOException {
      Files.write(
          home.resolve("config"),
          Stream.concat(
                  Stream.of(
                      "listen=YES",
                      "listen_address=127.0.0.1",
                      "listen_port=" + port,
                      "anonymous_enable=NO",
                      "local_enable=YES",
                      "write_enable=YES",
                      "pam_service_name=vsftpd",
                      "secure_chroot_dir=" + home + "/empty",
                      "ssl_enable=YES",
                      "rsa_cert_file=" + home + "/cert.pem",
                      "rsa_private_key_file=" + home + "/key.pem",
                      "seccomp_sandbox=NO",
                      "isolate=NO",
                      "isolate_network=NO",
                      "delay_failed_login=0"),
                  settings.stream())
              .toList());
      return "/usr/sbin/vsftpd " + home.resolve("config");
    }
  }

  /** S3Proxy, which checks signatures. */
  static final class S3 extends UploadServer {
    S3() throws IOException {
      environment.putAll(Map.of("AWS_ACCESS_KEY_ID", user(), "AWS_SECRET_ACCESS_KEY", password()));
    }

    @Override
    List<Object> options(int through) {
      return List.of(
          "--publish", "s3://bucket/www", "--s3-endpoint", "http://127.0.0.1:" + through);
    }

    @Override
    String commandLine(Disk disk) throws IOException {
      Files.write(
          home.resolve("config"),
          List.of(
              "s3proxy.endpoint=http://127.0.0.1:" + port,
              "s3proxy.authorization=aws-v2-or-v4",
              "s3proxy.identity=" + user(),
              "s3proxy.credential=" + password(),
              "s3proxy.read-only-blobstore=" + (disk == Disk.READ_ONLY),
              "jclouds.provider=filesystem",
              "jclouds.filesystem.basedir=" + home));
      return Path.of(System.getProperty("java.home"), "bin", "java")
          + " -XX:TieredStopAtLevel=1 -XX:-UsePerfData -DLOG_LEVEL=off -jar "
          + System.getProperty("s3proxy.jar")
          + " --properties config";
    }
  }
}
