package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.internal.fetch.RobotsTxt;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.ProxyRoute;
import dev.sitewalk.options.Seeds;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.Reason;
import dev.sitewalk.testing.Relay;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import mockwebserver3.MockResponse;
import okhttp3.tls.HeldCertificate;
import okio.Buffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A site is read as browsers and search engines read it. */
class StandardsTest extends CrawlFixture {
  private CrawlOptions.Builder throughProxy(String start) {
    return options(start).http(http().proxy(ProxyRoute.of(site.origin(), Map.of())).build());
  }

  /** Most are the cases of RFC 9309's sections 2.2.2, 2.2.3 and 5.2. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Disallow: /index.html                     | /                      | true
      Disallow: /*/print$                       | /a/printers/b/print    | false
      Disallow: /*/print$                       | /a/printers            | true
      Disallow: /foo/bar?baz=quz                | /foo/bar?baz=quz       | false
      Disallow: /foo/bar/ツ                     | /foo/bar/%E3%83%84     | false
      Disallow: /foo/bar/%62%61%7A              | /foo/bar/baz           | false
      Disallow: /file-with-a-%2A.html           | /file-with-a-*.html    | false
      Disallow: /file-with-a-%2A.html           | /file-with-a-b.html    | true
      Disallow: /foo-%24                        | /foo-$                 | false
      Allow: /page/;Disallow: /page/barred.gif  | /page/barred.gif       | false
      Disallow: /page;Allow: /page              | /page                  | true
      Disallow: /                               | /robots.txt            | true
      Disallow:                                 | /a                     | true
      """)
  void robotsTxt(String rules, String path, boolean allowed) {
    PageUrl url = PageUrl.parse("https://example.com" + path);
    assertThat(RobotsTxt.parse(url, "User-agent: *\n" + rules.replace(';', '\n')).allows(url))
        .isEqualTo(allowed);
  }

  @ParameterizedTest
  @CsvSource({
    "gb2312,GBK,國",
    "Shift_JIS,windows-31j,①",
    "ISO-8859-1,windows-1252,’",
    "ks_c_5601-1987,x-windows-949,똠"
  })
  void aCharsetsLabelMeansWhatItDoesToBrowsers(String label, String charset, String sign) {
    site.page("/", "/header", "/meta")
        .on("/header", encoded("text/html; charset=" + label, "<title>" + sign, charset))
        .on("/meta", encoded("text/html", "<meta charset=" + label + "><title>" + sign, charset));
    assertThat(Stream.of("/header", "/meta").map(crawl().pages()::get).map(Page::title))
        .containsExactly(sign, sign);
  }

  private static MockResponse encoded(String type, String text, String charset) {
    return new MockResponse.Builder()
        .addHeader("Content-Type", type)
        .body(new Buffer().writeString(text + "</title>", Charset.forName(charset)))
        .build();
  }

  @Test
  void aClaimOfUtf16AndAnEmptyScriptElementLoseNothing() {
    site.on("/", typed("text/html", "<meta charset=utf-16>" + links("/x")))
        .on(
            "/x",
            typed(
                "application/xhtml+xml",
                "<html><head><script src='a.js'/><meta name='robots' content='noindex'/></head><body>"
                    + links("/a")
                    + "</body></html>"))
        .page("/a");
    assertThat(crawl().listed()).containsExactly("/", "/a");
  }

  @Test
  void theRefreshHeaderRedirectsAndCloudflaresLinksAreNone() {
    site.page("/", "/old", "/cdn-cgi/l/email-protection#5a")
        .on("/old", html("moved", "Refresh: 0;url=/new"))
        .page("/new");
    Result result = crawl();
    assertThat(result.pages()).containsOnlyKeys("/", "/old", "/new");
    assertThat(result.reason("/old")).isEqualTo(Reason.REDIRECT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2025-01-03",
        "2025-01-03T10:00:00+01:00",
        "3 Jan 2025 15:00:00 PST",
        "Friday, 03-Jan-25 15:00:00 GMT",
        "Fri, 03 Jan 2025 15:00:00 +0100, nosnippet",
        "3 January 2025"
      })
  void aPageExpiresEvenBehindA304(String date) {
    site.page("/", "/offer")
        .tagged("/offer", "<meta name=robots content='unavailable_after: " + date + "'>Offer");
    assertThat(crawl().listed()).contains("/offer");
    clock.advance(Duration.ofDays(4));
    assertThat(crawl().pages().get("/offer").detail()).contains("unavailable_after: 2025-01-0");
    assertThat(site.bodies()).isEqualTo(1);
  }

  @Test
  void xGzipIsGzipAndA304HasNoBodyWhateverItNames() throws IOException {
    Buffer packed = new Buffer();
    try (GZIPOutputStream out = new GZIPOutputStream(packed.outputStream())) {
      out.write(links("/a").getBytes(UTF_8));
    }
    site.on("/", html("", "Content-Encoding: x-gzip").newBuilder().body(packed).build())
        .on(
            "/a",
            html("a", "ETag: \"1\""),
            status(304, "Content-Encoding: br")
                .newBuilder()
                .setHeader("Content-Length", 90)
                .build());
    crawl();
    Result again = crawl(options().http(http().timeout(Duration.ofSeconds(3)).build()));
    assertThat(again.listed()).containsExactly("/", "/a");
    assertThat(again.summary().failed()).isZero();
  }

  @Test
  void canonicalsThatEnginesIgnoreAreIgnoredAndReported() {
    site.page("/", "/two", "/header", "/marked")
        .on("/two", html("<link rel=canonical href=/two><link rel=canonical href=/>two"))
        .on("/header", html("<link rel=canonical href=/header>header", "Link: </>; rel=canonical"))
        .on("/marked", html("<link rel=canonical hreflang=de href=/>marked"));
    Result result = crawl();
    assertThat(result.listed()).hasSize(4);
    assertThat(result.pages().get("/header").detail())
        .isEqualTo("its canonical, /header, conflicts with another, /, and is disregarded");
    assertThat(result.pages().get("/marked").detail()).contains("has the attribute hreflang");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theCanonicalTwinIsListedIfItAnswers(boolean answers) {
    site.otherwise(
        request ->
            request.getRequestLine().contains("robots")
                    || request.getRequestLine().contains("probe")
                    || (!answers && request.getHeaders().get("Host").startsWith("www."))
                ? status(404)
                : html("<link rel=canonical href=http://www.example.test/>Home"));
    assertThat(crawl(throughProxy("http://example.test/")).listed())
        .containsExactly(answers ? "http://www.example.test/" : "http://example.test/");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCookieIsKeptAlongOneChain(boolean direct) {
    site.on("/set", status(302, "Location: /", "Set-Cookie: seen=1; Path=/"))
        .otherwise(
            request ->
                "seen=1".equals(request.getHeaders().get("Cookie"))
                    ? html(prose(request.getTarget()) + (direct ? links("/a") : ""))
                    : direct
                        ? status(
                            302, "Location: " + request.getTarget(), "Set-Cookie: seen=1; Path=/")
                        : status(302, "Location: /set"));
    Result result = crawl();
    assertThat(result.listed()).isEqualTo(direct ? List.of("/", "/a") : List.of("/"));
    assertThat(result.warnings()).contains("search engines may not get in");
  }

  @Test
  void aPublicSiteCannotRedirectItsRobotsTxtToAPrivateAddress() {
    try (TestSite inner = new TestSite()) {
      site.otherwise(
          request ->
              request.getRequestLine().contains("robots")
                  ? status(302, "Location: " + inner.origin() + "/secret")
                  : html("Home"));
      ProxyRoute route = ProxyRoute.of(site.origin(), Map.of("no_proxy", "127.0.0.1"));
      assertThat(crawl(options("http://example.test/").http(http().proxy(route).build())).xml())
          .contains("http://example.test/");
      assertThat(inner.requests()).isEmpty();
    }
  }

  @Test
  void noProxyTakesAnIpv6AddressWithOrWithoutBrackets() {
    for (String entry : List.of("::1", "[::1]")) {
      ProxyRoute route = ProxyRoute.of("http://proxy.test:3128", Map.of("no_proxy", entry));
      assertThat(route.proxyFor("http", "[::1]")).isNull();
      assertThat(route.proxyFor("http", "[::2]")).isNotNull();
    }
  }

  @Test
  void aPublicSiteCannotNameASitemapOnAPrivateAddress() {
    try (TestSite inner = new TestSite()) {
      site.otherwise(
          request ->
              request.getRequestLine().contains("robots")
                  ? typed("text/plain", "Sitemap: " + inner.origin() + "/s.xml")
                  : html("Home"));
      ProxyRoute route = ProxyRoute.of(site.origin(), Map.of("no_proxy", "127.0.0.1"));
      Result result =
          crawl(
              options("http://example.test/")
                  .http(http().proxy(route).build())
                  .seeds(Seeds.NONE.withSitemaps(List.of("auto"))));
      assertThat(result.warnings()).contains("may not use a private address");
      assertThat(inner.requests()).isEmpty();
    }
  }

  @Test
  void anUnusableProxyVariableMattersOnlyWhereItIsUsed() {
    site.page("/");
    Function<String, CrawlOptions.Builder> bypassing =
        host ->
            options()
                .http(
                    http()
                        .proxy(
                            ProxyRoute.fromEnvironment(
                                Map.of("all_proxy", "ftp://proxy.test", "no_proxy", host)))
                        .build());
    assertThat(crawl(bypassing.apply("127.0.0.1")).listed()).containsExactly("/");
    assertThatThrownBy(() -> crawl(bypassing.apply("other.test")))
        .isInstanceOf(InvalidSettingException.class);
  }

  @Test
  void aRedirectToAnInnerPortIsNamed() {
    site.page("/", "/docs").on("/docs", TestSite.redirect("http://127.0.0.1:1/docs/"));
    assertThat(crawl().warnings())
        .contains("/docs redirects to another port, http://127.0.0.1:1/docs/");
  }

  @Test
  void aMissingIntermediateCertificateIsNamed() {
    HeldCertificate issuer =
        new HeldCertificate.Builder().certificateAuthority(0).commonName("Middle").build();
    HeldCertificate leaf =
        new HeldCertificate.Builder()
            .addSubjectAlternativeName("127.0.0.1")
            .signedBy(issuer)
            .build();
    try (TestSite secure = AccessTest.secureSite(leaf)) {
      assertThatThrownBy(() -> crawl(options(secure.origin())))
          .hasMessageContaining("no intermediate certificate for its issuer, CN=Middle");
    }
  }

  @Test
  void aSilentHttp2ConnectionIsReplaced() throws IOException {
    try (TestSite secure = AccessTest.secureSite(AccessTest.certificate());
        Relay relay = new Relay(URI.create(secure.origin()).getPort())) {
      AtomicInteger turn = new AtomicInteger();
      secure
          .page("/", "/a")
          .on(
              "/a",
              request -> {
                if (turn.getAndIncrement() == 0) {
                  relay.silenceOpenConnections();
                }
                return html(request.getVersion());
              });
      Result result =
          crawl(
              options("https://127.0.0.1:" + relay.port())
                  .http(http().insecure(true).timeout(Duration.ofSeconds(2)).build()));
      assertThat(result.listed()).hasSize(2);
      assertThat(secure.requests()).allMatch(request -> request.getVersion().equals("HTTP/2"));
    }
  }

  @Test
  void largeBodiesAreKeptBesideTheStateAndSweptAfterAKill() throws IOException {
    Path spool = Path.of(database() + ".tmp");
    Files.writeString(Files.createDirectories(spool).resolve("left.body"), "");
    List<Boolean> seen = new CopyOnWriteArrayList<>();
    site.on("/", html(prose(1).repeat(30_000) + links("/a")))
        .on(
            "/a",
            request -> {
              seen.addAll(List.of(Files.exists(spool), Files.exists(spool.resolve("left.body"))));
              return html("a");
            });
    crawl();
    assertThat(seen).containsExactly(true, false);
    assertThat(spool).doesNotExist();
  }
}
