package dev.sitewalk.testing;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;

/**
 * A site on loopback. Routes map a path and query to a reply; anything else is a 404. Probes are
 * only counted.
 */
public final class TestSite implements AutoCloseable {
  private final MockWebServer server = new MockWebServer();
  private final Map<String, Function<RecordedRequest, MockResponse>> routes =
      new ConcurrentHashMap<>();
  private final Queue<RecordedRequest> log = new ConcurrentLinkedQueue<>();
  private final AtomicInteger bodies = new AtomicInteger();
  private final AtomicInteger probes = new AtomicInteger();
  private final String host;
  private volatile Function<RecordedRequest, MockResponse> missing = request -> status(404);
  private volatile Function<RecordedRequest, MockResponse> otherwise =
      request -> missing.apply(request);

  public TestSite() {
    this("127.0.0.1", server -> {});
  }

  public TestSite(String host, Consumer<MockWebServer> prepare) {
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            if (request.getTarget().contains("sitewalk-probe")) {
              probes.incrementAndGet();
              return missing.apply(request);
            }
            log.add(request);
            boolean robots = request.getTarget().equals("/robots.txt");
            MockResponse reply =
                routes
                    .getOrDefault(request.getTarget(), robots ? unused -> status(404) : otherwise)
                    .apply(request);
            bodies.addAndGet(!robots && reply.getCode() == 200 ? 1 : 0);
            return reply;
          }
        });
    server.setServerSocketFactory(new PromptSockets());
    prepare.accept(server);
    try {
      server.start(InetAddress.getByName(host), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.host = host;
  }

  /** Returns an HTML reply. Headers are given as "Name: value". */
  public static MockResponse html(String body, String... headers) {
    return typed("text/html; charset=utf-8", body, headers);
  }

  public static MockResponse typed(String type, String body, String... headers) {
    return status(200, headers).newBuilder().addHeader("Content-Type", type).body(body).build();
  }

  public static MockResponse status(int code, String... headers) {
    MockResponse.Builder reply = new MockResponse.Builder().code(code);
    Stream.of(headers)
        .map(header -> header.split(": ", 2))
        .forEach(header -> reply.addHeaderLenient(header[0], header[1]));
    return reply.build();
  }

  public static MockResponse redirect(String to) {
    return status(301, "Location: " + to);
  }

  public static String links(String... hrefs) {
    return Stream.of(hrefs).map(href -> "<a href=\"" + href + "\">link</a> ").collect(joining());
  }

  /**
   * Returns text that is the same for one seed and unlike any other seed's, even with its digits
   * blanked.
   */
  public static String prose(Object seed) {
    return new Random(seed.toString().hashCode())
        .ints(40, 'a', 'z' + 1)
        .mapToObj(Character::toString)
        .collect(joining("", "<p>", "</p>"));
  }

  /** Returns /p0, /p1 and so on. */
  public static String[] numbered(int count) {
    return IntStream.range(0, count).mapToObj(i -> "/p" + i).toArray(String[]::new);
  }

  /** Adds a page with text of its own and these links. */
  public TestSite page(String path, String... hrefs) {
    return on(path, html("<title>Page</title><main>" + prose(path) + links(hrefs) + "</main>"));
  }

  public TestSite leaves(String... paths) {
    Stream.of(paths).forEach(this::page);
    return this;
  }

  /** Answers with each reply once, then keeps to the last. */
  public TestSite on(String path, MockResponse... replies) {
    AtomicInteger turn = new AtomicInteger();
    return on(path, request -> replies[Math.min(turn.getAndIncrement(), replies.length - 1)]);
  }

  public TestSite on(String path, Function<RecordedRequest, MockResponse> route) {
    routes.put(path, route);
    return this;
  }

  /** Adds a page with an ETag, which answers 304 when asked with it. */
  public TestSite tagged(String path, String body, String... headers) {
    String etag = "\"" + body.hashCode() + "\"";
    return on(
        path,
        request ->
            etag.equals(request.getHeaders().get("If-None-Match"))
                ? status(304, headers)
                : html(body, headers).newBuilder().addHeader("ETag", etag).build());
  }

  public TestSite robots(String text) {
    return on("/robots.txt", typed("text/plain", text));
  }

  public TestSite otherwise(Function<RecordedRequest, MockResponse> route) {
    otherwise = route;
    return this;
  }

  /** Sets the answer to addresses that the site does not have, the probe's included. */
  public TestSite missing(Function<RecordedRequest, MockResponse> route) {
    missing = route;
    return this;
  }

  public TestSite remove(String... paths) {
    Stream.of(paths).forEach(routes::remove);
    return this;
  }

  public int probes() {
    return probes.get();
  }

  public String origin() {
    return server.url("/").scheme() + "://" + host + ":" + server.getPort();
  }

  public List<RecordedRequest> requests() {
    return List.copyOf(log);
  }

  /** Returns the paths asked for, in order, without robots.txt. */
  public List<String> asked() {
    return log.stream()
        .map(RecordedRequest::getTarget)
        .filter(path -> !path.equals("/robots.txt"))
        .toList();
  }

  /** Returns how many requests were answered with 200. */
  public int bodies() {
    return bodies.get();
  }

  public void forget() {
    log.clear();
    bodies.set(0);
    probes.set(0);
  }

  @Override
  public void close() {
    server.close();
  }
}
