package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.UnknownHostException;
import java.util.List;
import okhttp3.Connection;
import okhttp3.Interceptor;
import okhttp3.Response;

/**
 * Keeps the addresses that a site names away from the local network, as browsers do. A private site
 * may name private addresses, but no link-local ones, where clouds keep their credentials.
 */
public final class AddressGuard {
  private final String siteHost;
  private final boolean published;

  /** A request was not made. */
  static final class Refusal extends IOException {
    private static final long serialVersionUID = 1;

    Refusal() {
      super("a public site may not use a private address");
    }
  }

  /**
   * {@code published} says that the site is public whatever its name resolves to, as a build
   * folder's is.
   */
  AddressGuard(PageUrl site, boolean published) {
    this.siteHost = site.host();
    this.published = published;
  }

  /**
   * Checks what a name resolves to here, which is all that can be known of a request through a
   * proxy.
   */
  void checkName(String host) throws Refusal {
    if (!host.equals(siteHost)) {
      for (InetAddress address : resolve(host)) {
        check(address);
      }
    }
  }

  /**
   * Checks the address really connected to, for a request that is tagged with a guard. A name may
   * resolve differently each time.
   */
  static Response checkConnection(Interceptor.Chain chain) throws IOException {
    AddressGuard guard = chain.request().tag(AddressGuard.class);
    Connection connection = chain.connection();
    if (guard != null
        && connection != null
        && connection.route().proxy().type() == Proxy.Type.DIRECT
        && !chain.request().url().host().equals(guard.siteHost)) {
      guard.check(connection.route().socketAddress().getAddress());
    }
    return chain.proceed(chain.request());
  }

  private void check(InetAddress address) throws Refusal {
    if (isPrivate(address)
        && (published
            || address.isLinkLocalAddress()
            || resolve(siteHost).stream().noneMatch(AddressGuard::isPrivate))) {
      throw new Refusal();
    }
  }

  private static boolean isPrivate(InetAddress address) {
    byte[] bytes = address.getAddress();
    boolean uniqueLocal = bytes.length == 16 && (bytes[0] & 0xFE) == 0xFC;
    boolean carrierGrade = bytes.length == 4 && bytes[0] == 100 && (bytes[1] & 0xC0) == 64;
    return address.isLoopbackAddress()
        || address.isAnyLocalAddress()
        || address.isSiteLocalAddress()
        || address.isLinkLocalAddress()
        || uniqueLocal
        || carrierGrade;
  }

  private static List<InetAddress> resolve(String host) {
    try {
      return List.of(InetAddress.getAllByName(host));
    } catch (UnknownHostException e) {
      // Behind a proxy, only the proxy can resolve public names.
      return List.of();
    }
  }
}
