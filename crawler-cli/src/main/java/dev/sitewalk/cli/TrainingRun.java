package dev.sitewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.options.Timer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/**
 * Crawls a small site of its own twice. Run under {@code -XX:ArchiveClassesAtExit}, this gives the
 * class archive with which the launcher starts a quarter of a second sooner.
 */
public final class TrainingRun {
  private static final String PAGE =
      "<!doctype html><html lang=en><meta charset=utf-8><title>A &amp; B</title><link rel=canonical href=/><script></script><nav><a href=/gone>x</a></nav><main><table><tr><td><img src=a.png><a href='/a?b=1' rel=next>2024</a><a href=https://example.com/>c</a></table></main>";

  private TrainingRun() {}

  public static void main(String[] args) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String path = exchange.getRequestURI().getPath();
          byte[] body =
              (path.equals("/robots.txt") ? "User-agent: *\nDisallow: /private" : PAGE)
                  .getBytes(UTF_8);
          exchange
              .getResponseHeaders()
              .putAll(
                  Map.of(
                      "Content-Type",
                      List.of("text/html"),
                      "Last-Modified",
                      List.of("Mon, 01 Jan 2024 10:00:00 GMT")));
          boolean known = exchange.getRequestHeaders().containsKey("If-Modified-Since");
          exchange.sendResponseHeaders(
              path.equals("/gone") || path.contains("probe") ? 404 : known ? 304 : 200,
              known ? -1 : body.length);
          if (!known) {
            exchange.getResponseBody().write(body);
          }
          exchange.close();
        });
    server.start();
    Path folder = Files.createTempDirectory("sitewalk-");
    try (PrintStream silence = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8)) {
      Sitewalk sitewalk =
          new Sitewalk(
              new Context(
                  new Terminal(silence, silence, false),
                  Map.of(),
                  Clock.systemUTC(),
                  Timer.SYSTEM,
                  span -> {},
                  List.of()));
      for (int run = 0; run < 2; run++) {
        sitewalk.run(
            "localhost:" + server.getAddress().getPort(),
            "--state",
            folder.toString(),
            "--out",
            folder.toString(),
            "--json");
      }
    } finally {
      server.stop(0);
      PathUtils.deleteDirectory(folder);
    }
  }
}
