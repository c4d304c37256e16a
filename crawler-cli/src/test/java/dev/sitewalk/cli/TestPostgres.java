package dev.sitewalk.cli;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Assumptions;

/**
 * A PostgreSQL server of the test's own, on loopback. Tests are skipped where none is installed.
 */
final class TestPostgres implements AutoCloseable {
  static final String PASSWORD = "p@ss/w0rd-for-tests";

  private final Path programs;
  private final Path folder;
  private final int port;
  private int databases;

  TestPostgres() throws Exception {
    Optional<Path> found =
        Stream.concat(
                Stream.of(
                        requireNonNullElse(
                            new File("/usr/lib/postgresql").listFiles(), new File[0]))
                    .map(version -> version + "/bin"),
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1)))
            .map(Path::of)
            .filter(each -> Files.isExecutable(each.resolve("initdb")))
            .findFirst();
    Assumptions.assumeTrue(
        found.isPresent() || Boolean.getBoolean("postgres.required"),
        "PostgreSQL is not installed");
    programs = found.orElseThrow();
    folder = Files.createTempDirectory("sitewalk-postgres");
    Files.writeString(folder.resolve("password"), PASSWORD);
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    run(
        "initdb",
        "-D",
        "data",
        "-U",
        "tester",
        "-A",
        "scram-sha-256",
        "--pwfile",
        "password",
        "-E",
        "UTF8",
        "--no-locale",
        "--no-sync");
    start();
  }

  void start() throws Exception {
    run(
        "pg_ctl",
        "-D",
        "data",
        "-l",
        "log",
        "-w",
        "-o",
        "-p " + port + " -h 127.0.0.1 -k '' -F",
        "start");
  }

  void stop() throws Exception {
    run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop");
  }

  /** Starts a standby of this server, and returns its port. */
  int startStandby() throws Exception {
    int other = UploadServer.freePort();
    run(
        "pg_basebackup",
        "-D",
        "standby",
        "-R",
        "-N",
        "-c",
        "fast",
        "-d",
        "host=127.0.0.1 port=" + port + " user=tester password=" + PASSWORD);
    run(
        "pg_ctl",
        "-D",
        "standby",
        "-l",
        "standby.log",
        "-w",
        "-o",
        "-p " + other + " -h 127.0.0.1 -k '' -F",
        "start");
    return other;
  }

  void stopStandby() throws Exception {
    run("pg_ctl", "-D", "standby", "-m", "immediate", "-w", "stop");
  }

  /** Starts PgBouncer in front of this server, handing connections round after each transaction. */
  Process startBouncer(int on) throws IOException {
    Files.writeString(folder.resolve("users"), "\"tester\" \"" + PASSWORD + "\"\n");
    Files.write(
        folder.resolve("bouncer.ini"),
        List.of(
            "[databases]",
            "* = host=127.0.0.1 port=" + port,
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            "listen_port = " + on,
            "unix_socket_dir =",
            "auth_type = scram-sha-256",
            "auth_file = users",
            "pool_mode = transaction",
            "default_pool_size = 2",
            "server_round_robin = 1",
            isRoot() ? "user = nobody" : ""));
    return new ProcessBuilder("/usr/sbin/pgbouncer", "bouncer.ini")
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("bouncer.log").toFile())
        .start();
  }

  /** Skips a test that needs one more program, unless all are required. */
  static void assumeInstalled(String program) {
    Assumptions.assumeTrue(
        Files.isExecutable(Path.of(program)) || Boolean.getBoolean("postgres.required"),
        program + " is not installed");
  }

  private static boolean isRoot() {
    return System.getProperty("user.name").equals("root");
  }

  /** Returns the URL of a new, empty database, without its password. */
  String newDatabase() throws SQLException {
    String name = "test" + ++databases;
    query("postgresql://tester@127.0.0.1:" + port + "/postgres", "CREATE DATABASE " + name);
    return "postgresql://tester@127.0.0.1:" + port + "/" + name;
  }

  /** Returns the first column of each row. */
  List<String> query(String url, String sql) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:" + url.replace("tester@", ""), "tester", PASSWORD);
        Statement statement = connection.createStatement()) {
      List<String> values = new ArrayList<>();
      for (ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
          rows != null && rows.next(); ) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }

  @Override
  public void close() throws Exception {
    stop();
    FileUtils.deleteDirectory(folder.toFile());
  }

  /** PostgreSQL refuses to run as root. */
  private void run(String program, String... args) throws Exception {
    List<String> command =
        new ArrayList<>(isRoot() ? List.of("runuser", "-u", "nobody", "--") : List.of());
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(args));
    Path output = folder.resolve("output");
    int code =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start()
            .waitFor();
    assertThat(code).as(Files.readString(output)).isZero();
  }
}
