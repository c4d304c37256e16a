package dev.sitewalk.server.web;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.server.site.Log;
import dev.sitewalk.text.Words;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What every request must pass: a known host, no other site's origin, and the token. */
final class Guard implements Handler {
  private static final Pattern ADDRESS =
      Pattern.compile("localhost|\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\da-f:.]+]");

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

  private final SignIn signIn;
  private final Log log;
  private final AtomicBoolean toldOfName = new AtomicBoolean();

  Guard(Access access, SignIn signIn, Log log) {
    this.access = access;
    this.signIn = signIn;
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
        signIn.isToken(
            requireNonNullElse(request.header("Authorization"), "")
                .replaceFirst("(?i)^Bearer +", ""));
    // A browser names the origin of every write. A program that has the token need not.
    boolean foreign =
        origin != null
            ? !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host)
            : !reads && SignIn.hasCookie(request) && !bearer;
    // Behind a proxy that drops the port, a page on the default port looks like this server's own.
    foreign |= !reads && "same-site".equals(request.header("Sec-Fetch-Site"));
    if (foreign && (reads || !SignIn.hasCsrfToken(request))) {
      throw new HttpResponseException(
          403,
          "This request came from another site's page, or from an old one. Load the page again.");
    }
    if (!bearer && !signIn.isSignedIn(request)) {
      request.header("WWW-Authenticate", "Bearer");
      throw new HttpResponseException(
          401, "This needs the server's token, as Authorization: Bearer TOKEN.");
    }
  }

  /** Returns the address under which a request reached the server. */
  static String originOf(Context request) {
    String host = String.valueOf(request.header("Host"));
    // A proxy may drop the port, which the page that the request comes from still has.
    Matcher page =
        Pattern.compile("https?://" + Pattern.quote(host) + ":\\d+(?=/)")
            .matcher(requireNonNullElse(request.header("Referer"), ""));
    return page.lookingAt()
        ? page.group()
        : (SignIn.isEncrypted(request) ? "https://" : "http://") + host;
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
}
