package dev.sitewalk.internal.url;

import java.util.List;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A normalised URL: the only definition of "the same page", and always a valid {@code <loc>} apart
 * from its length.
 *
 * <p>Only what cannot matter to a server is evened out. Letter case, trailing slashes, reserved
 * escapes and parameter order stay as linked.
 */
public final class PageUrl {
  private static final Pattern LOOPBACK =
      Pattern.compile("(.*\\.)?localhost|127(\\.\\d+){3}|\\[::1]|0\\.0\\.0\\.0");

  private final String text;
  private final int pathStart;
  private final int pathEnd;
  private @Nullable HttpUrl parsed;

  private PageUrl(String text) {
    this.text = text;
    this.pathStart = text.indexOf('/', "https://".length());
    int question = text.indexOf('?', pathStart);
    this.pathEnd = question < 0 ? text.length() : question;
  }

  /** Wraps text that an earlier {@link #toString} gave. */
  public static PageUrl ofNormalised(String text) {
    return new PageUrl(text);
  }

  /** Returns null unless the text is an absolute http or https URL. */
  public static @Nullable PageUrl parse(String text) {
    return of(HttpUrl.parse(clean(text)));
  }

  static @Nullable PageUrl of(@Nullable HttpUrl url) {
    if (url == null) {
      return null;
    }
    String host = url.host();
    boolean ipv6 = host.indexOf(':') >= 0;
    if (!ipv6 && (!Escapes.isUnreserved(host) || host.indexOf('~') >= 0)) {
      return null;
    }
    StringBuilder text = new StringBuilder(96).append(url.scheme()).append("://");
    text.append(ipv6 ? "[" + host + "]" : host);
    if (url.port() != HttpUrl.defaultPort(url.scheme())) {
      text.append(':').append(url.port());
    }
    text.append(Escapes.normalise(url.encodedPath()));
    String query = url.encodedQuery();
    if (query != null && !query.isEmpty()) {
      text.append('?').append(Escapes.normalise(query));
    }
    return new PageUrl(text.toString());
  }

  /** Resolves a link as a browser does. Returns null unless it leads to an http or https URL. */
  public @Nullable PageUrl resolve(String href) {
    PageUrl plain = resolvePlain(href);
    return plain != null ? plain : of(toHttpUrl().resolve(clean(href)));
  }

  /**
   * Resolves the commonest links, which need no escaping and have dot segments only at their start,
   * by joining strings. That is several times faster than the general way. Returns null for any
   * other link.
   */
  private @Nullable PageUrl resolvePlain(String href) {
    int from = 0;
    int keep = text.lastIndexOf('/', pathEnd - 1) + 1;
    if (href.startsWith("/")) {
      keep = href.startsWith("//") ? -1 : pathStart;
    } else if (href.regionMatches(0, text, 0, pathStart + 1)) {
      from = pathStart;
      keep = pathStart;
    } else {
      for (from = href.startsWith("./") ? 2 : 0; href.startsWith("../", from); from += 3) {
        keep = Math.max(pathStart + 1, text.lastIndexOf('/', keep - 2) + 1);
      }
    }
    return keep < 0 || href.isEmpty() || !isPlain(href, from)
        ? null
        : new PageUrl(text.substring(0, keep).concat(href.substring(from)));
  }

  private static boolean isPlain(String href, int from) {
    char before = '/';
    for (int i = from; i < href.length(); i++) {
      char c = href.charAt(i);
      if (Escapes.isUnreserved(c) ? c == '.' && before == '/' : c != '/') {
        return false;
      }
      before = c;
    }
    return true;
  }

  /** Browsers drop tabs and line breaks anywhere in a URL, and control characters around it. */
  private static String clean(String href) {
    return href.trim().replace("\t", "").replace("\r", "").replace("\n", "");
  }

  public HttpUrl toHttpUrl() {
    // Two threads may both parse it, which does no harm.
    HttpUrl url = parsed;
    if (url == null) {
      url = HttpUrl.get(text);
      parsed = url;
    }
    return url;
  }

  public boolean isHttps() {
    return text.charAt(4) == 's';
  }

  /** Returns scheme, host and port, with no final slash. */
  public String origin() {
    return text.substring(0, pathStart);
  }

  /** Returns the host, and the port unless it is the default. */
  public String authority() {
    return text.substring(isHttps() ? 8 : 7, pathStart);
  }

  public String host() {
    String authority = authority();
    int colon = authority.lastIndexOf(':');
    return colon > authority.lastIndexOf(']') ? authority.substring(0, colon) : authority;
  }

  public boolean isLoopback() {
    return LOOPBACK.matcher(host()).matches();
  }

  public String path() {
    return text.substring(pathStart, pathEnd);
  }

  /** Returns the path up to and including its last slash. */
  public String directory() {
    return text.substring(pathStart, text.lastIndexOf('/', pathEnd - 1) + 1);
  }

  public @Nullable String query() {
    return pathEnd == text.length() ? null : text.substring(pathEnd + 1);
  }

  /** Returns the query's {@code name=value} pairs, in order. */
  public List<String> parameters() {
    String query = query();
    return query == null ? List.of() : List.of(query.split("&", -1));
  }

  /** The same, but cut at semicolons too, since some forums write ?topic=1;tab=2. */
  public List<String> parametersAtAnySeparator() {
    String query = query();
    return query == null ? List.of() : List.of(query.replace(';', '&').split("&", 0));
  }

  public String pathAndQuery() {
    return text.substring(pathStart);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PageUrl url && text.equals(url.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }

  /** Returns whether it has no query, and no digit, colon or semicolon in its path. */
  boolean isOnlyWords() {
    for (int at = pathStart; at < text.length(); at++) {
      // In ASCII, the colon and the semicolon follow the digits.
      if (text.charAt(at) <= ';' && text.charAt(at) >= '0') {
        return false;
      }
    }
    return pathEnd == text.length();
  }
}
