package dev.sitewalk.internal.fetch;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.fetch.FetchResult.Failure;
import dev.sitewalk.internal.fetch.FetchResult.Failure.Kind;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.ProxyRoute;
import dev.sitewalk.text.Words;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Locale;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;

/** Network exceptions in plain words. */
final class Failures {
  private Failures() {}

  static Failure of(PageUrl url, IOException cause, HttpOptions options) {
    ProxyRoute route = options.proxy();
    URI proxy = route == null ? null : route.proxyFor(url.isHttps() ? "https" : "http", url.host());
    String peer = proxy == null ? url.host() : "the proxy " + proxy.getHost();
    if (cause instanceof UnknownHostException) {
      return new Failure(Kind.UNKNOWN_HOST, "unknown host: no address was found for " + peer);
    }
    if (cause instanceof ConnectException || cause instanceof NoRouteToHostException) {
      return new Failure(
          Kind.UNREACHABLE,
          "connection to "
              + peer
              + " failed ("
              + rootMessage(cause).toLowerCase(Locale.ROOT)
              + ")");
    }
    if (cause instanceof InterruptedIOException) {
      return new Failure(Kind.BROKEN, "timed out after " + Words.duration(options.timeout()));
    }
    if (cause instanceof SSLPeerUnverifiedException) {
      return new Failure(Kind.CERTIFICATE, "its certificate is not for " + url.host());
    }
    if (cause instanceof SSLException) {
      return cause.getCause() instanceof CertificateException
          ? new Failure(
              Kind.CERTIFICATE, "its certificate is not trusted (" + rootMessage(cause) + ")")
          : new Failure(
              Kind.BROKEN,
              "the TLS connection failed ("
                  + rootMessage(cause)
                  + "); the site may speak only http");
    }
    boolean cut =
        cause instanceof EOFException
            || String.valueOf(cause.getMessage()).startsWith("unexpected end of stream");
    return new Failure(
        Kind.BROKEN,
        cut
            ? "the connection closed before the answer was complete"
            : "the answer was unreadable (" + rootMessage(cause) + ")");
  }

  /** {@code last} is the answer before the wait, if there was one. */
  static Failure outOfTime(@Nullable FetchResult last) {
    return new Failure(
        Kind.OUT_OF_TIME,
        (last == null ? "" : last.describe() + ", and ") + "the time limit allows no wait");
  }

  static Failure tooLarge(FetchRequest.Want want) {
    return new Failure(Kind.FINAL, "larger than the limit of " + (want.maxBytes >> 20) + " MiB");
  }

  private static String rootMessage(Throwable fault) {
    Throwable root = fault;
    while (root.getCause() != null && root.getCause().getMessage() != null) {
      root = root.getCause();
    }
    return Words.cut(requireNonNullElse(root.getMessage(), root.getClass().getSimpleName()), 200);
  }
}
