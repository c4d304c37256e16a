package dev.sitewalk.options;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import okhttp3.Credentials;
import org.jspecify.annotations.Nullable;

/**
 * How requests are made: their pace, identity and route. Immutable; the builder has the details.
 */
public final class HttpOptions {
  /** This library's version, which the default User-Agent states. */
  public static final String VERSION = readVersion();

  private final int concurrency;
  private final Duration delay;
  private final Duration timeout;
  private final Duration backOff;
  private final String userAgent;
  private final List<Map.Entry<String, String>> headers;
  private final @Nullable ProxyRoute proxy;
  private final List<X509Certificate> trusted;
  private final boolean insecure;
  private final boolean publicOnly;

  private HttpOptions(Builder builder) {
    concurrency = builder.concurrency;
    delay = builder.delay;
    timeout = builder.timeout;
    backOff = builder.backOff;
    userAgent = builder.userAgent;
    headers = List.copyOf(builder.headers);
    proxy = builder.proxy;
    trusted = List.copyOf(builder.trusted);
    insecure = builder.insecure;
    publicOnly = builder.publicOnly;
  }

  /** Starts from the defaults. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Starts from these options, less what is meant for one site: its headers and its trust in any
   * certificate.
   */
  public Builder forAnotherSite() {
    Builder builder =
        new Builder()
            .concurrency(concurrency)
            .delay(delay)
            .timeout(timeout)
            .backOff(backOff)
            .userAgent(userAgent)
            .publicOnly(publicOnly);
    builder.proxy = proxy;
    builder.trusted.addAll(trusted);
    return builder;
  }

  public boolean publicOnly() {
    return publicOnly;
  }

  public int concurrency() {
    return concurrency;
  }

  public Duration delay() {
    return delay;
  }

  public Duration timeout() {
    return timeout;
  }

  public Duration backOff() {
    return backOff;
  }

  public String userAgent() {
    return userAgent;
  }

  public List<Map.Entry<String, String>> headers() {
    return headers;
  }

  public @Nullable ProxyRoute proxy() {
    return proxy;
  }

  public List<X509Certificate> trusted() {
    return trusted;
  }

  public boolean insecure() {
    return insecure;
  }

  private static String readVersion() {
    try (InputStream in = requireNonNull(HttpOptions.class.getResourceAsStream("version.txt"))) {
      return new String(in.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Holds every default. A bad value throws {@link InvalidSettingException} at once. */
  public static final class Builder {
    private static final int MAX_CONCURRENCY = 256;
    private static final Duration MAX_WAIT = Duration.ofHours(24);

    private int concurrency = 4;
    private Duration delay = Duration.ZERO;
    private Duration timeout = Duration.ofSeconds(30);
    private Duration backOff = Duration.ofMillis(500);
    private String userAgent = "sitewalk/" + VERSION;
    private final List<Map.Entry<String, String>> headers = new ArrayList<>();
    private @Nullable ProxyRoute proxy;
    private final List<X509Certificate> trusted = new ArrayList<>();
    private boolean insecure;
    private boolean publicOnly;

    private Builder() {}

    /** Sets the most requests in flight, 4 by default. */
    public Builder concurrency(int concurrency) {
      InvalidSettingException.require(
          concurrency >= 1 && concurrency <= MAX_CONCURRENCY,
          Setting.CONCURRENCY,
          "must be from 1 to 256");
      this.concurrency = concurrency;
      return this;
    }

    /** Sets the least gap between the starts of two requests, none by default. */
    public Builder delay(Duration delay) {
      this.delay = wait(Setting.DELAY, delay, 0);
      return this;
    }

    /** Sets how long a whole request may take, 30 seconds by default. */
    public Builder timeout(Duration timeout) {
      this.timeout = wait(Setting.TIMEOUT, timeout, 1);
      return this;
    }

    /**
     * Sets the wait before a second try, half a second by default; a third waits three times that.
     */
    public Builder backOff(Duration backOff) {
      this.backOff = wait(Setting.BACK_OFF, backOff, 0);
      return this;
    }

    /** Sets the User-Agent header. robots.txt is still read for {@code sitewalk}. */
    public Builder userAgent(String userAgent) {
      this.userAgent = headerValue(Setting.USER_AGENT, "", userAgent);
      return this;
    }

    /** Adds a header. It counts as a credential: only the site gets it, and it is never stored. */
    public Builder header(String name, String value) {
      InvalidSettingException.require(
          name.matches("[\\w!#$%&'*+.^`|~-]+"), Setting.HEADER, "needs the form 'Name: value'");
      if (name.equalsIgnoreCase("User-Agent")) {
        return userAgent(value);
      }
      // Headers copied from a browser include this one, and setting it would turn decoding off.
      if (!name.equalsIgnoreCase("Accept-Encoding")) {
        headers.add(Map.entry(name, headerValue(Setting.HEADER, name + " ", value)));
      }
      return this;
    }

    /** Logs in with HTTP Basic authentication. */
    public Builder user(String name, String password) {
      return header("Authorization", Credentials.basic(name, password, UTF_8));
    }

    /** Sends requests through proxies. By default the JVM's proxy settings apply. */
    public Builder proxy(ProxyRoute proxy) {
      this.proxy = proxy;
      return this;
    }

    /** Trusts the certificates in a PEM file, besides the JVM's own. */
    public Builder trust(Path pemFile) {
      try (InputStream in = Files.newInputStream(pemFile)) {
        var certificates = CertificateFactory.getInstance("X.509").generateCertificates(in);
        if (certificates.isEmpty()) {
          throw new CertificateException();
        }
        certificates.forEach(certificate -> trusted.add((X509Certificate) certificate));
      } catch (CertificateException e) {
        throw new InvalidSettingException(
            Setting.TRUST, Setting.TRUST, " ", pemFile, " is not a PEM file of certificates.");
      } catch (IOException e) {
        throw new InvalidSettingException(
            Setting.TRUST,
            Setting.TRUST,
            ": ",
            CrawlException.ofFile("read", pemFile, e).message());
      }
      return this;
    }

    /** Accepts any certificate from the site. Other hosts are still checked. */
    public Builder insecure(boolean insecure) {
      this.insecure = insecure;
      return this;
    }

    /** Makes no request to a private address, for a site that a stranger may have named. */
    public Builder publicOnly(boolean publicOnly) {
      this.publicOnly = publicOnly;
      return this;
    }

    public HttpOptions build() {
      return new HttpOptions(this);
    }

    private static Duration wait(Setting setting, Duration value, int leastMillis) {
      InvalidSettingException.require(
          value.compareTo(Duration.ofMillis(leastMillis)) >= 0 && value.compareTo(MAX_WAIT) <= 0,
          setting,
          "must be from " + leastMillis + "ms to 24h");
      return value;
    }

    private static String headerValue(Setting setting, String header, String value) {
      InvalidSettingException.require(
          value.strip().matches("[\\t -~]*"),
          setting,
          header + "must be printable ASCII on one line");
      return value.strip();
    }
  }
}
