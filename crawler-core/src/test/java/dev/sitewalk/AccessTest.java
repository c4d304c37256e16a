package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.redirect;
import static dev.sitewalk.testing.TestSite.status;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.options.Address;
import dev.sitewalk.options.ProxyRoute;
import dev.sitewalk.result.Reason;
import dev.sitewalk.testing.TestSite;
import dev.sitewalk.text.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logins, certificates and proxies. */
class AccessTest extends CrawlFixture {
  static HeldCertificate certificate() {
    return new HeldCertificate.Builder().addSubjectAlternativeName("127.0.0.1").build();
  }

  static TestSite secureSite(HeldCertificate certificate) {
    return new TestSite(
        "127.0.0.1",
        server ->
            server.useHttps(
                new HandshakeCertificates.Builder()
                    .heldCertificate(certificate)
                    .build()
                    .sslSocketFactory()));
  }

  @Test
  void credentialsGoToTheSiteAloneAndAreNotStored() throws IOException {
    try (TestSite other = new TestSite("localhost", server -> {})) {
      site.on("/robots.txt", redirect(other.origin() + "/robots.txt"))
          .on(
              "/",
              html(
                  links("/a", "/users/sign_out", "/blog/logout-tips") + "<a href=/bye>Log out</a>"))
          .leaves("/a", "/blog/logout-tips");
      Result result =
          crawl(
              options(site.origin().replace("//", "//ann:s3cret@"))
                  .http(http().header("X-Key", "s3cret").build()));

      assertThat(site.requests())
          .allMatch(
              request ->
                  "Basic YW5uOnMzY3JldA==".equals(request.getHeaders().get("Authorization")));
      assertThat(other.requests())
          .singleElement()
          .satisfies(
              request ->
                  assertThat(request.getHeaders().names())
                      .doesNotContain("Authorization", "X-Key"));
      assertThat(site.asked()).containsExactlyInAnyOrder("/", "/a", "/blog/logout-tips");
      assertThat(result.reason("/bye")).isEqualTo(Reason.SIGN_OUT);
    }
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("s3cret", "YW5uOnMzY3JldA");
      }
    }
  }

  @Test
  void credentialsNeverGoFromHttpsToHttp() {
    try (TestSite secure = secureSite(certificate())) {
      secure.on("/", redirect(site.origin()));
      site.page("/");
      crawl(options(secure.origin()).http(http().insecure(true).user("ann", "s3cret").build()));
      assertThat(site.requests())
          .isNotEmpty()
          .allMatch(request -> request.getHeaders().get("Authorization") == null);
    }
  }

  @Test
  void aCertificateIsCheckedUnlessTrusted() throws IOException {
    HeldCertificate certificate = certificate();
    try (TestSite secure = secureSite(certificate).page("/")) {
      assertThatThrownBy(() -> crawl(options(secure.origin())))
          .hasMessageContainingAll("certificate", "trust");
      Path pem = Files.writeString(folder.resolve("ca.pem"), certificate.certificatePem());
      assertThat(crawl(options(secure.origin()).http(http().trust(pem).build())).listed())
          .hasSize(1);
    }
  }

  @Test
  void goesThroughTheEnvironmentsProxyUnlessBypassed() {
    try (TestSite proxy = new TestSite()) {
      proxy.otherwise(
          request ->
              "Basic YW5uOnB3".equals(request.getHeaders().get("Proxy-Authorization"))
                  ? html(prose(request.getTarget()) + links("/by-proxy"))
                  : status(407));
      site.page("/");
      String address = proxy.origin().replace("//", "//ann:pw@");
      assertThat(
              crawl(
                      options()
                          .http(
                              http()
                                  .proxy(ProxyRoute.fromEnvironment(Map.of("HTTP_PROXY", address)))
                                  .build()))
                  .listed())
          .contains("/by-proxy");
      assertThat(site.requests()).isEmpty();

      assertThat(
              crawl(
                      options()
                          .http(
                              http()
                                  .proxy(
                                      ProxyRoute.of(
                                          address, Map.of("no_proxy", "a.test, 127.0.0.1")))
                                  .build()))
                  .listed())
          .containsExactly("/");
    }
  }

  @Test
  void credentialsDoNotFollowARedirectToAnotherPort() {
    try (TestSite otherPort = new TestSite().page("/")) {
      site.on("/", redirect(otherPort.origin()));
      crawl(options().http(http().user("ann", "s3cret").build()));
      assertThat(otherPort.requests())
          .isNotEmpty()
          .allMatch(request -> request.getHeaders().get("Authorization") == null);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "http://a.test,https://www.a.test,true",
    "https://a.test,http://a.test,false",
    "http://a.test:8080,https://a.test,false",
    "https://a.test,https://b.a.test,false"
  })
  void aLoginStaysOnItsOriginOrGoesUpToHttps(String site, String target, boolean shared) {
    assertThat(Address.of(site, Setting.START).sharesLoginWith(Address.of(target, Setting.START)))
        .isEqualTo(shared);
  }
}
