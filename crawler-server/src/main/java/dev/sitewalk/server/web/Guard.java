package dev.sitewalk.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** What every request must pass: a known host, no other site's origin, and the token. */
final class Guard implements Handler {
  private static final Pattern ADDRESS =
      Pattern.compile("localhost|\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\da-f:.]+]");
  private static final Duration SIGNED_IN_FOR = Duration.ofDays(30);
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
          "X-Content-Type-Options",
          "nosniff",
          "Referrer-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  private final Access access;

  /** The cookie proves that its holder knew the token, but does not give it away. */
  private final String session;

  Guard(Access access) {
    this.access = access;
    this.session = ByteString.encodeUtf8("session " + access.token()).sha256().hex();
  }

  @Override
  public void handle(Context request) {
    HEADERS.forEach(request::header);
    String path = request.path();
    boolean reads = Set.of("GET", "HEAD").contains(request.req().getMethod());
    if (reads && (path.equals("/healthz") || path.startsWith(Downloads.PUBLIC))) {
      return;
    }
    String host = requireNonNullElse(request.header("Host"), "").toLowerCase(Locale.ROOT);
    checkHost(host.replaceFirst(":\\d+$", ""));
    String origin = request.header("Origin");
    boolean bearer =
        isToken(
            requireNonNullElse(request.header("Authorization"), "")
                .replaceFirst("(?i)^Bearer +", ""));
    boolean cookie = isEqual(request.cookie(cookieName(request)), session);
    // A browser names the origin of every write. A program that has the token need not.
    if (origin != null
        ? !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host)
        : !reads && cookie && !bearer) {
      throw new HttpResponseException(403, "This request came from another site's page.");
    }
    if (!bearer && !cookie && !path.equals("/login") && !(reads && path.startsWith("/assets/"))) {
      request.header("WWW-Authenticate", "Bearer");
      throw new HttpResponseException(
          401, "This needs the server's token, as Authorization: Bearer TOKEN.");
    }
  }

  /** Returns false if the token is wrong. */
  boolean signIn(Context request, String token) {
    if (isToken(token.strip())) {
      setCookie(request, session, SIGNED_IN_FOR);
    }
    return isToken(token.strip());
  }

  void signOut(Context request) {
    setCookie(request, "", Duration.ZERO);
  }

  /** Returns the address under which a request reached the server. */
  static String originOf(Context request) {
    return ("https".equalsIgnoreCase(request.header("X-Forwarded-Proto")) ? "https://" : "http://")
        + request.header("Host");
  }

  /** Another site can point a name of its own at this machine, but not an address. */
  private void checkHost(String name) {
    if (!ADDRESS.matcher(name).matches()
        && !name.equalsIgnoreCase(access.host())
        && access.names().stream().noneMatch(name::equalsIgnoreCase)) {
      throw new HttpResponseException(
          403,
          "This server does not go by that name. If it should, start it with --allow-host NAME.");
    }
  }

  private void setCookie(Context request, String value, Duration life) {
    request.header(
        "Set-Cookie",
        cookieName(request)
            + "="
            + value
            + "; Path=/; Max-Age="
            + life.toSeconds()
            + "; HttpOnly; SameSite=Strict"
            + (originOf(request).startsWith("https") ? "; Secure" : ""));
  }

  /** Two servers on one machine share their cookies. */
  private static String cookieName(Context request) {
    return "sitewalk-" + request.req().getServerPort();
  }

  private boolean isToken(String text) {
    return isEqual(text, access.token());
  }

  private static boolean isEqual(@Nullable String given, String secret) {
    return given != null && MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8));
  }
}
