package dev.sitewalk.render;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.text.Words;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.devtools.Command;
import org.openqa.selenium.devtools.Connection;
import org.openqa.selenium.devtools.Event;
import org.openqa.selenium.devtools.idealized.target.model.SessionID;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.json.JsonInput;
import org.openqa.selenium.remote.http.ClientConfig;
import org.openqa.selenium.remote.http.HttpClient;

/**
 * A DevTools connection that serves one tab. Commands go by name, so no browser version needs a
 * library of its own.
 */
final class DevTools implements AutoCloseable {
  private static final List<String> EVENTS =
      List.of("Fetch.requestPaused", "Page.javascriptDialogOpening", "Inspector.targetCrashed");

  private final Connection connection;
  private final Duration timeout;
  private volatile Listener listener = (sequence, event, details) -> {};

  /**
   * Hears of events on threads of their own, which may block. Only the sequence tells their order.
   */
  interface Listener {
    void hear(long sequence, String event, Map<String, Object> details);
  }

  /** The browser did not do what it was asked, or not in time. */
  static final class Trouble extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Trouble(String message) {
      super(message);
    }
  }

  DevTools(String endpoint, Duration timeout) {
    this.timeout = timeout;
    ClientConfig config = ClientConfig.defaultConfig().baseUri(URI.create(endpoint));
    this.connection =
        new Connection(HttpClient.Factory.createDefault().createClient(config), endpoint, config);
    for (String event : EVENTS) {
      connection.addListener(
          new Event<>(event, DevTools::readMap),
          (sequence, details) -> listener.hear(sequence, event, details));
    }
  }

  void listen(Listener listener) {
    this.listener = listener;
  }

  Map<String, Object> call(@Nullable String tab, String method, Map<String, Object> parameters)
      throws InterruptedException {
    CompletableFuture<Map<String, Object>> answer = start(tab, method, parameters);
    try {
      return answer.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw new Trouble("the page did not respond for " + Words.duration(timeout));
    } catch (ExecutionException e) {
      throw new Trouble(Browser.summary(e));
    }
  }

  /** Sends a command without waiting for its answer. */
  @SuppressWarnings("NullAway") // Selenium takes null for "the browser itself".
  CompletableFuture<Map<String, Object>> start(
      @Nullable String tab, String method, Map<String, Object> parameters) {
    try {
      // The socket takes one message at a time.
      synchronized (connection) {
        return connection.send(
            tab == null ? null : new SessionID(tab),
            new Command<>(method, parameters, DevTools::readMap));
      }
    } catch (RuntimeException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  static Map<?, ?> child(Map<?, ?> parent, String key) {
    return parent.get(key) instanceof Map<?, ?> child ? child : Map.of();
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (RuntimeException closed) {
      // The browser went first.
    }
  }

  private static Map<String, Object> readMap(JsonInput input) {
    return requireNonNullElse(input.read(Json.MAP_TYPE), Map.of());
  }
}
