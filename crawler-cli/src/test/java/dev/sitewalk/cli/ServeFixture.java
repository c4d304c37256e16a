package dev.sitewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sitewalk.cli.output.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.Proxy;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.Headers;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Runs {@code serve} in this process, on a free port. */
abstract class ServeFixture extends CommandFixture {
  static final String TOKEN = "a-token-for-tests-only";

  final ByteArrayOutputStream log = new ByteArrayOutputStream();
  String origin;
  private Thread server;

  record Reply(int status, String body, Headers headers) {
    JsonNode json() throws IOException {
      return new ObjectMapper().readTree(body);
    }
  }

  @BeforeEach
  void token() {
    environment.put("SITEWALK_TOKEN", TOKEN);
  }

  void serve(Object... more) throws Exception {
    log.reset();
    PrintStream out = new PrintStream(log, true, UTF_8);
    Context context =
        new Context(
            new Terminal(out, out, false),
            environment,
            clock,
            clock,
            span -> Thread.sleep(20),
            List.of());
    String[] args =
        Stream.concat(
                Stream.of("serve", "--listen", "127.0.0.1:0", "--state", state()), Stream.of(more))
            .map(Object::toString)
            .toArray(String[]::new);
    server = new Thread(() -> new Sitewalk(context).run(args));
    server.start();
    Await.until("the link", () -> log.toString(UTF_8).contains("\n"));
    assertThat(log.toString(UTF_8)).startsWith("Open http://127.0.0.1:");
    origin = log.toString(UTF_8).replaceFirst("(?s)Open (http://[^/]+).*", "$1");
  }

  @AfterEach
  void stop() throws InterruptedException {
    if (server != null) {
      server.interrupt();
      server.join();
    }
  }

  /** Asks as the owner's program would. */
  Reply api(String method, String path, String body) throws IOException {
    return ask(method, origin + path, body, "Authorization: Bearer " + TOKEN);
  }

  JsonNode get(String path) throws IOException {
    return api("GET", path, "").json();
  }

  static Reply ask(String method, String url, String body, String... headers) throws IOException {
    Request.Builder request =
        new Request.Builder()
            .url(url)
            .header("Connection", "close")
            .method(
                method,
                Set.of("POST", "PUT").contains(method)
                    ? RequestBody.create(body.getBytes(UTF_8), null)
                    : null);
    Stream.of(headers)
        .map(header -> header.split(": ", 2))
        .forEach(header -> request.header(header[0], header[1]));
    try (Response reply =
        new OkHttpClient.Builder()
            .followRedirects(false)
            .proxy(Proxy.NO_PROXY)
            .build()
            .newCall(request.build())
            .execute()) {
      return new Reply(reply.code(), reply.body().string(), reply.headers());
    }
  }

  /** Adds the test site, and returns its path in the API once it has been crawled. */
  String add(String moreSettings) throws Exception {
    Reply added =
        api("POST", "/api/sites", "{\"url\": \"" + site.origin() + "\"" + moreSettings + "}");
    assertThat(added.status()).as(added.body()).isEqualTo(201);
    awaitIdle(added.headers().get("Location"));
    return added.headers().get("Location");
  }

  JsonNode awaitIdle(String path) throws Exception {
    Await.until(
        "the turn's end",
        () -> !get(path).get("state").asText().matches("new|waiting|crawling|comparing"));
    return get(path);
  }

  JsonNode act(String path, String action) throws Exception {
    assertThat(api("POST", path + "/" + action, "").status()).isEqualTo(202);
    return awaitIdle(path);
  }
}
