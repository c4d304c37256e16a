package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.PrivateAddresses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import okhttp3.Connection;
import okhttp3.Interceptor;
import okhttp3.Response;

/**
 * Keeps the addresses that a site names away from the local network, as browsers do. A private site
 * may name private addresses, but no link-local ones, where clouds keep their credentials.
 */
public final class AddressGuard {
  /** Refuses every private address, even the site's own. */
  static final AddressGuard STRICT = new AddressGuard("", true);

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
    this(site.host(), published);
  }

  private AddressGuard(String siteHost, boolean published) {
    this.siteHost = siteHost;
    this.published = published;
  }

  /**
   * Checks what a name resolves to here, which is all that can be known of a request through a
   * proxy.
   */
  static Response checkName(Interceptor.Chain chain) throws IOException {
    AddressGuard guard = chain.request().tag(AddressGuard.class);
    String host = chain.request().url().host();
    if (guard != null && !host.equals(guard.siteHost)) {
      for (InetAddress address : PrivateAddresses.resolve(host)) {
        guard.check(address);
      }
    }
    return chain.proceed(chain.request());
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
    if (PrivateAddresses.contains(address)
        && (published || address.isLinkLocalAddress() || !PrivateAddresses.hasName(siteHost))) {
      throw new Refusal();
    }
  }
}
