package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import java.util.List;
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

  /** Returns whether the run's time limit kept the request from being made. */
  default boolean isOutOfTime() {
    return this instanceof Failure failure && failure.kind() == Failure.Kind.OUT_OF_TIME;
  }

  /** Returns whether a header says that the answer is a firewall's. */
  default boolean isChallenge() {
    return this instanceof HttpError error && Challenges.isNamedIn(error.headers());
  }

  /** A 200. Whoever receives the body closes it; it is null if it was not wanted. */
  record Ok(Headers headers, String mediaType, @Nullable Body body) implements FetchResult {
    @Override
    public int status() {
      return 200;
    }
  }

  /** A 304 to a conditional request, or a 200 that repeats the stored body byte for byte. */
  record NotModified(int status, Headers headers) implements FetchResult {}

  /** A redirect. The target is null if {@code location} is no HTTP URL. */
  record Redirect(int status, String location, @Nullable PageUrl target, List<String> setCookies)
      implements FetchResult {
    public static boolean isPermanent(int status) {
      return status == 301 || status == 308;
    }

    public Redirect(int status, String location, @Nullable PageUrl target) {
      this(status, location, target, List.of());
    }
  }

  /**
   * Any other status, or a firewall's challenge.
   *
   * @param excerpt the start of the body, where the status leaves open whose answer it is
   * @param rateLimit whether it is a 429, or a status that this site has shown to use as one
   */
  record HttpError(int status, Headers headers, String excerpt, boolean rateLimit)
      implements FetchResult {
    HttpError(int status, Headers headers, String excerpt) {
      this(status, headers, excerpt, status == 429);
    }

    @Override
    public boolean isTransient() {
      return rateLimit || status == 408 || status >= 500;
    }

    @Override
    public String describe() {
      return isChallenge() ? "a firewall's challenge (HTTP " + status + ")" : "HTTP " + status;
    }

    /** Returns whether the status says that there is no such page. */
    public boolean isGone() {
      return isGone(status) && !isChallenge();
    }

    public static boolean isGone(int status) {
      return status == 404 || status == 410;
    }

    /** Returns whether this is the site's own last word on the page. */
    public boolean isFinal() {
      return !isTransient() && !isChallenge();
    }

    /** Returns whether the server said that it has too much to do. */
    boolean isOverload() {
      return rateLimit || status == 503;
    }
  }

  /** No usable answer came. */
  record Failure(Kind kind, String message) implements FetchResult {
    /** What went wrong, as far as it matters to what is done next. */
    public enum Kind {
      UNKNOWN_HOST,
      UNREACHABLE,
      BROKEN,
      CERTIFICATE,
      /** The request would have had to wait past the run's time limit. */
      OUT_OF_TIME,
      /** The browser could make nothing of the page. */
      RENDERING,
      /** Another try would end the same way, as with a body that is too large. */
      FINAL
    }

    @Override
    public boolean isTransient() {
      return isUnreachable() || kind == Kind.BROKEN;
    }

    public boolean isUnreachable() {
      return kind == Kind.UNKNOWN_HOST || kind == Kind.UNREACHABLE;
    }

    @Override
    public String describe() {
      return message;
    }
  }

  /** robots.txt or the {@link AddressGuard} forbids the request, so it was not made. */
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
