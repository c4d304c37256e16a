package dev.sitewalk.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.server.schedule.Scheduler;
import dev.sitewalk.server.site.Log;
import dev.sitewalk.text.Words;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** What every request must pass: a known host, no other site's origin, and the token. */
final class Guard implements Handler {
  private static final Pattern ADDRESS =
      Pattern.compile("localhost|\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\da-f:.]+]");

  /** A browser sends a cookie to every port of a host, so one must not be worth much for long. */
  private static final Duration SIGNED_IN_FOR = Duration.ofHours(12);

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

  private final Scheduler scheduler;
  private final Log log;
  private final AtomicBoolean toldOfName = new AtomicBoolean();

  Guard(Access access, Scheduler scheduler, Log log) {
    this.access = access;
    this.scheduler = scheduler;
    this.log = log;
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
    if (path.equals("/login") || (reads && path.startsWith("/assets/"))) {
      return;
    }
    String origin = request.header("Origin");
    boolean bearer =
        isToken(
            requireNonNullElse(request.header("Authorization"), "")
                .replaceFirst("(?i)^Bearer +", ""));
    String cookie = request.cookie(cookieName(request));
    // A browser names the origin of every write. A program that has the token need not.
    boolean foreign =
        origin != null
            ? !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host)
            : !reads && cookie != null && !bearer;
    // Behind a proxy that drops the port, a page on the default port looks like this server's own.
    foreign |= !reads && "same-site".equals(request.header("Sec-Fetch-Site"));
    if (foreign
        && (reads
            || cookie == null
            || !isEqual(request.formParam("proof"), csrfTokenOf(request)))) {
      throw new HttpResponseException(
          403,
          "This request came from another site's page, or from an old one. Load the page again.");
    }
    if (!bearer
        && (cookie == null
            || !scheduler.sessions().isOpen(hashOf(cookie), log.clock().instant()))) {
      request.header("WWW-Authenticate", "Bearer");
      throw new HttpResponseException(
          401, "This needs the server's token, as Authorization: Bearer TOKEN.");
    }
  }

  /** Returns false if the token is wrong. */
  boolean signIn(Context request, String token) {
    if (!isToken(token.strip())) {
      return false;
    }
    String cookie = Access.newToken();
    Instant now = log.clock().instant();
    scheduler.sessions().open(hashOf(cookie), now, now.plus(SIGNED_IN_FOR));
    setCookie(request, cookie, SIGNED_IN_FOR);
    return true;
  }

  void signOut(Context request) {
    scheduler.sessions().close(hashOf(String.valueOf(request.cookie(cookieName(request)))));
    setCookie(request, "", Duration.ZERO);
  }

  /**
   * Returns what only this session's own pages know. Their forms send it, since behind a proxy that
   * drops the port from Host, the origin proves nothing.
   */
  static String csrfTokenOf(Context request) {
    return ByteString.encodeUtf8("form " + request.cookie(cookieName(request))).sha256().hex();
  }

  /** Returns the address under which a request reached the server. */
  static String originOf(Context request) {
    String host = String.valueOf(request.header("Host"));
    // A proxy may drop the port, which the page that the request comes from still has.
    Matcher page =
        Pattern.compile("https?://" + Pattern.quote(host) + ":\\d+(?=/)")
            .matcher(requireNonNullElse(request.header("Referer"), ""));
    return page.lookingAt() ? page.group() : (isEncrypted(request) ? "https://" : "http://") + host;
  }

  private static boolean isEncrypted(Context request) {
    return "https".equalsIgnoreCase(request.header("X-Forwarded-Proto"));
  }

  /** A new token ends every session. */
  private String hashOf(String cookie) {
    return ByteString.encodeUtf8(access.token() + " " + cookie).sha256().hex();
  }

  /** Another site can point a name of its own at this machine, but not an address. */
  private void checkHost(String name) {
    if (!ADDRESS.matcher(name).matches()
        && !name.equalsIgnoreCase(access.host())
        && access.names().stream().noneMatch(name::equalsIgnoreCase)) {
      if (!toldOfName.getAndSet(true)) {
        log.say(
            "A request for the host "
                + Words.cut(name, 100)
                + " was refused. If the server should go by that name, start it with --allow-host NAME.");
      }
      throw new HttpResponseException(
          403, "This server does not go by that name. Its log says how to allow one.");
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
            + "; HttpOnly; SameSite=Lax"
            + (isEncrypted(request) ? "; Secure" : ""));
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
