package dev.sitewalk.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.ProxyRoute;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.Authenticator;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okhttp3.brotli.BrotliInterceptor;
import org.jspecify.annotations.Nullable;

/** The OkHttp clients of one run. TLS is set up only when first needed, since that is slow. */
public final class HttpClients implements AutoCloseable {
  /** Where a response's {@code Retry-After} is moved to, out of OkHttp's sight. */
  static final String RETRY_AFTER = "Sitewalk-Retry-After";

  /**
   * Marks a response that ends only where its connection does, so that nothing shows whether all of
   * it came.
   */
  public static final String UNFRAMED = "Sitewalk-Unframed";

  private final HttpOptions options;
  private final Credentials credentials;
  private final OkHttpClient cleartext;
  private final Map<Boolean, OkHttpClient> secure = new ConcurrentHashMap<>();

  private volatile @Nullable HttpUrl lastUrl;

  public HttpClients(HttpOptions options, Credentials credentials) {
    this.options = options;
    this.credentials = credentials;
    OkHttpClient.Builder client =
        new OkHttpClient.Builder()
            .connectionSpecs(List.of(ConnectionSpec.CLEARTEXT))
            .connectionPool(new ConnectionPool(options.concurrency() + 4, 1, TimeUnit.MINUTES))
            // Following would carry hand-set headers to other hosts, and skip robots.txt.
            .followRedirects(false)
            // Only the call time-out stops a dripping body, so it is the one in charge.
            .callTimeout(options.timeout())
            .connectTimeout(options.timeout())
            .readTimeout(Duration.ZERO)
            .writeTimeout(Duration.ZERO)
            // Else an HTTP/2 connection that has gone silent stays in the pool, and every retry
            // uses it.
            .pingInterval(options.timeout().dividedBy(3).plusMillis(1))
            .addInterceptor(AddressGuard::checkName)
            .addInterceptor(BrotliInterceptor.INSTANCE)
            .addNetworkInterceptor(AddressGuard::checkConnection)
            .addNetworkInterceptor(
                chain ->
                    mendEncoding(
                        keepRetriesOurs(
                            markUnframed(withoutBodyType(chain.proceed(chain.request()))))));
    ProxyRoute route = options.proxy();
    if (route != null) {
      client.proxySelector(new Selector(route)).proxyAuthenticator(proxyLogin(route));
    }
    this.cleartext = client.build();
  }

  /** Starts a request with the User-Agent and, for the site alone, the credentials. */
  public Call newCall(PageUrl url, Request.Builder request) {
    request.url(parse(url)).header("User-Agent", options.userAgent());
    if (options.publicOnly()) {
      request.tag(AddressGuard.class, AddressGuard.STRICT);
    }
    if (!credentials.isEmpty()) {
      addCredentials(request, url);
    }
    return clientFor(url).newCall(request.build());
  }

  /**
   * Returns a client for a library that makes its own requests. They take the same route as ours.
   */
  public OkHttpClient forLibrary(PageUrl server) {
    OkHttpClient.Builder client = clientFor(server).newBuilder();
    if (options.publicOnly()) {
      client
          .interceptors()
          .add(
              0,
              chain ->
                  chain.proceed(
                      chain
                          .request()
                          .newBuilder()
                          .tag(AddressGuard.class, AddressGuard.STRICT)
                          .build()));
    }
    return client.build();
  }

  /** Checking a host's name is half of parsing a URL, and the next request is to the same host. */
  private HttpUrl parse(PageUrl url) {
    HttpUrl last = lastUrl;
    HttpUrl parsed =
        last != null && last.toString().startsWith(url.origin() + "/")
            ? last.newBuilder().encodedPath(url.path()).encodedQuery(url.query()).build()
            : url.toHttpUrl();
    lastUrl = parsed;
    return parsed;
  }

  private OkHttpClient clientFor(PageUrl url) {
    return !url.isHttps()
        ? cleartext
        : secure.computeIfAbsent(options.insecure() && credentials.isSite(url), this::withTls);
  }

  /** A cookie of the user's and one that a redirect has set go into one header. */
  private void addCredentials(Request.Builder request, PageUrl url) {
    String ofChain = request.build().header("Cookie");
    credentials.addTo(request, url);
    List<String> cookies =
        Stream.concat(request.build().headers("Cookie").stream(), Stream.ofNullable(ofChain))
            .distinct()
            .toList();
    if (cookies.size() > 1) {
      request.headers(
          request
              .build()
              .headers()
              .newBuilder()
              .removeAll("Cookie")
              .addUnsafeNonAscii("Cookie", String.join("; ", cookies))
              .build());
    }
  }

  /** Puts a failed call into words. */
  public FetchResult.Failure failure(PageUrl url, IOException cause) {
    return Failures.of(url, cause, options);
  }

  /** Ends the calls in flight. */
  public void cancelAll() {
    cleartext.dispatcher().cancelAll();
  }

  @Override
  public void close() {
    cancelAll();
    cleartext.connectionPool().evictAll();
  }

  private OkHttpClient withTls(boolean unchecked) {
    X509TrustManager trust = unchecked ? new AnyCertificate() : new ChainCheck(options.trusted());
    OkHttpClient.Builder client =
        cleartext
            .newBuilder()
            .connectionSpecs(List.of(ConnectionSpec.MODERN_TLS))
            .sslSocketFactory(tls(trust).getSocketFactory(), trust);
    if (unchecked) {
      client.hostnameVerifier((host, session) -> true);
    }
    return client.build();
  }

  /** Returns TLS that trusts the same certificates, for a protocol other than HTTP. */
  public static SSLContext tls(HttpOptions options) {
    return tls(new ChainCheck(options.trusted()));
  }

  private static SSLContext tls(X509TrustManager trust) {
    try {
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, new TrustManager[] {trust}, null);
      return tls;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The decoder knows no {@code x-gzip}, and would wait for the body of a 304. */
  private static Response mendEncoding(Response response) {
    String encoding = response.header("Content-Encoding");
    if (encoding != null && (response.code() == 304 || response.code() == 204)) {
      return response.newBuilder().removeHeader("Content-Encoding").build();
    }
    return "x-gzip".equalsIgnoreCase(encoding)
        ? response.newBuilder().header("Content-Encoding", "gzip").build()
        : response;
  }

  /**
   * OkHttp resends at once after a 408 or some 503s, and throws on a huge {@code Retry-After}. It
   * does neither when the header says 1.
   */
  private static Response keepRetriesOurs(Response response) {
    if (response.code() < 400) {
      return response;
    }
    String asked = requireNonNullElse(response.header("Retry-After"), "").replaceAll("[^ -~]", "?");
    return response.newBuilder().header(RETRY_AFTER, asked).header("Retry-After", "1").build();
  }

  /** OkHttp would parse the type of every body, which is slow. A page is read by its header. */
  private static Response withoutBodyType(Response response) {
    ResponseBody body = response.body();
    return response.code() != 200
        ? response
        : response
            .newBuilder()
            .body(ResponseBody.create(body.source(), null, body.contentLength()))
            .build();
  }

  private static Response markUnframed(Response response) {
    boolean framed =
        response.header("Content-Length") != null
            || response.header("Transfer-Encoding") != null
            || response.header("Content-Encoding") != null
            || response.protocol() == Protocol.HTTP_2;
    return framed || response.code() != 200
        ? response
        : response.newBuilder().header(UNFRAMED, "1").build();
  }

  private static Authenticator proxyLogin(ProxyRoute route) {
    return (connection, response) -> {
      Request request = response.request();
      URI proxy = route.proxyFor(request.url().scheme(), request.url().host());
      if (proxy == null
          || proxy.getUserInfo() == null
          || request.header("Proxy-Authorization") != null) {
        return null;
      }
      String[] login = proxy.getUserInfo().split(":", 2);
      return request
          .newBuilder()
          .header(
              "Proxy-Authorization",
              okhttp3.Credentials.basic(login[0], login.length > 1 ? login[1] : "", UTF_8))
          .build();
    };
  }

  private static final class Selector extends ProxySelector {
    private static final int DEFAULT_PORT = 1080;

    private final ProxyRoute route;

    Selector(ProxyRoute route) {
      this.route = route;
    }

    @Override
    public List<Proxy> select(URI uri) {
      URI proxy = route.proxyFor(uri.getScheme(), uri.getHost());
      if (proxy == null) {
        return List.of(Proxy.NO_PROXY);
      }
      int port = proxy.getPort() < 0 ? DEFAULT_PORT : proxy.getPort();
      return List.of(
          proxy.getScheme().equals("http")
              ? new Proxy(
                  Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.getHost(), port))
              : new Proxy(Proxy.Type.SOCKS, new InetSocketAddress(proxy.getHost(), port)));
    }

    @Override
    public void connectFailed(URI uri, SocketAddress address, IOException cause) {
      // There is no other route to try; the call itself reports the failure.
    }
  }
}
