package dev.sitewalk.options;

import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which proxy, if any, a request goes through. Follows curl's conventions. */
public final class ProxyRoute {
  private final String http;
  private final String https;
  private final List<String> bypassed;

  private ProxyRoute(String http, String https, Map<String, String> environment) {
    this.http = http;
    this.https = https;
    this.bypassed =
        List.of(first(environment, "no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+", -1));
  }

  /**
   * Uses one proxy for every host but those in the environment's {@code no_proxy}.
   *
   * @param proxy {@code [http://|socks5://][user:password@]host[:port]}, or empty for none
   */
  public static ProxyRoute of(String proxy, Map<String, String> environment) {
    parse(proxy);
    return new ProxyRoute(proxy, proxy, environment);
  }

  /**
   * Reads {@code http_proxy}, {@code https_proxy}, {@code all_proxy} and {@code no_proxy}, in
   * either case.
   */
  public static ProxyRoute fromEnvironment(Map<String, String> environment) {
    return new ProxyRoute(
        first(environment, "http_proxy", "all_proxy"),
        first(environment, "https_proxy", "all_proxy"),
        environment);
  }

  /**
   * Returns the proxy for a request, with its password if it has one, or null to go direct. A
   * variable that names an unusable proxy is refused only here, when a request needs it.
   */
  public @Nullable URI proxyFor(String scheme, String host) {
    String bare = host.replaceAll("[\\[\\]]", "");
    for (String entry : bypassed) {
      String domain = entry.replaceAll("^\\*?\\.|[\\[\\]]", "");
      if (entry.equals("*")
          || bare.equals(domain)
          || (!domain.isEmpty() && host.endsWith("." + domain))) {
        return null;
      }
    }
    return parse(scheme.equals("https") ? https : http);
  }

  private static String first(Map<String, String> environment, String... names) {
    for (String name : names) {
      String value =
          environment.getOrDefault(
              name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""));
      if (!value.isBlank()) {
        return value.strip();
      }
    }
    return "";
  }

  private static @Nullable URI parse(String proxy) {
    if (proxy.isEmpty()) {
      return null;
    }
    // No cause is attached, since its message would repeat the password.
    var refusal =
        new InvalidSettingException(
            Setting.PROXY,
            "A proxy (",
            Setting.PROXY,
            ", http_proxy, https_proxy or all_proxy) must look like http://[user:password@]host:port or socks5://host:port.");
    try {
      URI uri = new URI(proxy.contains("://") ? proxy : "http://" + proxy);
      boolean socks =
          uri.getScheme() != null
              && uri.getScheme().matches("socks5h?")
              && uri.getUserInfo() == null;
      if (uri.getHost() == null
          || uri.getPort() > 65_535
          || !(socks || "http".equals(uri.getScheme()))) {
        throw refusal;
      }
      return uri;
    } catch (URISyntaxException e) {
      throw refusal;
    }
  }
}
