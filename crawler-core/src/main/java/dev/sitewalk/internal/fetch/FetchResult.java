package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/** How a request ended. */
public sealed interface FetchResult {
  /** Returns the HTTP status, or 0 if there was none. */
  default int status() {
    return 0;
  }

  /** Returns whether another try might end differently. */
  default boolean isTransient() {
    return false;
  }

  /** Returns what happened, in words that can follow a URL and a colon. */
  default String describe() {
    return "HTTP " + status();
  }

  /** A 200. Whoever receives the body closes it; it is null if it was not wanted. */
  record Ok(Headers headers, String mediaType, @Nullable Body body) implements FetchResult {
    @Override
    public int status() {
      return 200;
    }
  }

  /** A 304 to a conditional request. */
  record NotModified(Headers headers) implements FetchResult {
    @Override
    public int status() {
      return 304;
    }
  }

  /** A redirect. The target is null if {@code location} is no HTTP URL. */
  record Redirect(int status, String location, @Nullable PageUrl target) implements FetchResult {}

  /** Any other status. */
  record HttpError(int status, Headers headers) implements FetchResult {
    @Override
    public boolean isTransient() {
      return status == 408 || status == 429 || status >= 500;
    }

    /** Returns whether the server said that it has too much to do. */
    boolean isRefusal() {
      return status == 429 || status == 503;
    }
  }

  /** No usable answer came. */
  record Failure(Kind kind, String message) implements FetchResult {
    /** What went wrong, as far as it matters to what is done next. */
    public enum Kind {
      UNREACHABLE,
      BROKEN,
      CERTIFICATE,
      /** Another try would end the same way, as with a body that is too large. */
      FINAL
    }

    @Override
    public boolean isTransient() {
      return kind == Kind.UNREACHABLE || kind == Kind.BROKEN;
    }

    @Override
    public String describe() {
      return message;
    }
  }

  /** robots.txt forbids the request, so it was not made. */
  record Barred(String rule) implements FetchResult {
    @Override
    public String describe() {
      return rule;
    }
  }

  /** Frees the body, if there is one. */
  default void discard() {
    if (this instanceof Ok ok && ok.body() != null) {
      ok.body().close();
    }
  }
}
