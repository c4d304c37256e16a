package dev.sitewalk.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.server.schedule.Scheduler;
import io.javalin.http.Context;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** Exchanges the server's token for a browser's session cookie, and recognises both. */
final class SignIn {
  /** A browser sends a cookie to every port of a host, so one must not be worth much for long. */
  private static final Duration SIGNED_IN_FOR = Duration.ofHours(12);

  private final Access access;
  private final Scheduler scheduler;
  private final Clock clock;

  SignIn(Access access, Scheduler scheduler, Clock clock) {
    this.access = access;
    this.scheduler = scheduler;
    this.clock = clock;
  }

  /** Returns false if the token is wrong. */
  boolean begin(Context request, String token) {
    if (!isToken(token.strip())) {
      return false;
    }
    String cookie = Access.newToken();
    Instant now = clock.instant();
    scheduler.sessions().open(hashOf(cookie), now, now.plus(SIGNED_IN_FOR));
    setCookie(request, cookie, SIGNED_IN_FOR);
    return true;
  }

  void end(Context request) {
    scheduler.sessions().close(hashOf(String.valueOf(request.cookie(cookieName(request)))));
    setCookie(request, "", Duration.ZERO);
  }

  boolean isSignedIn(Context request) {
    String cookie = request.cookie(cookieName(request));
    return cookie != null && scheduler.sessions().isOpen(hashOf(cookie), clock.instant());
  }

  boolean isToken(String text) {
    return isEqual(text, access.token());
  }

  static boolean hasCookie(Context request) {
    return request.cookie(cookieName(request)) != null;
  }

  /**
   * Returns what only this session's own pages know. Their forms send it, since behind a proxy that
   * drops the port from Host, the origin proves nothing.
   */
  static String csrfTokenOf(Context request) {
    return ByteString.encodeUtf8("form " + request.cookie(cookieName(request))).sha256().hex();
  }

  static boolean hasCsrfToken(Context request) {
    return hasCookie(request) && isEqual(request.formParam("proof"), csrfTokenOf(request));
  }

  static boolean isEncrypted(Context request) {
    return "https".equalsIgnoreCase(request.header("X-Forwarded-Proto"));
  }

  /** A new token ends every session. */
  private String hashOf(String cookie) {
    return ByteString.encodeUtf8(access.token() + " " + cookie).sha256().hex();
  }

  private void setCookie(Context request, String value, Duration life) {
    request.header(
        "Set-Cookie",
        cookieName(request)
            + "="
            + value
            + "; Path=/; Max-Age="
            + life.toSeconds()
            + "; HttpOnly; SameSite=Lax"
            + (isEncrypted(request) ? "; Secure" : ""));
  }

  /** Two servers on one machine share their cookies. */
  private static String cookieName(Context request) {
    return "sitewalk-" + request.req().getServerPort();
  }

  private static boolean isEqual(@Nullable String given, String secret) {
    return given != null && MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8));
  }
}
