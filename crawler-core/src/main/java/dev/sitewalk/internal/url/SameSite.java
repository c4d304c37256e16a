package dev.sitewalk.internal.url;

import java.util.Locale;

/**
 * Every sense in which two addresses belong to one site. In none of them does {@code www.} count.
 */
public final class SameSite {
  private SameSite() {}

  /** Returns whether the hosts are the same, whatever the scheme and port. */
  public static boolean host(PageUrl one, PageUrl other) {
    return withoutWww(one.host()).equals(withoutWww(other.host()));
  }

  /** The same, for a host as a log or a header states it, perhaps with a port. */
  public static boolean host(PageUrl url, String stated) {
    return withoutWww(url.host())
        .equals(withoutWww(stated.toLowerCase(Locale.ROOT).replaceFirst(":\\d+$", "")));
  }

  /** Returns whether two origins are twins: the same but for the scheme and {@code www.}. */
  public static boolean twins(PageUrl one, PageUrl other) {
    return name(one).equals(name(other));
  }

  /** Returns whether the hosts lie in one registrable domain. */
  public static boolean domain(PageUrl one, PageUrl other) {
    if (host(one, other)) {
      return true;
    }
    String domain = one.toHttpUrl().topPrivateDomain();
    return domain != null && domain.equals(other.toHttpUrl().topPrivateDomain());
  }

  /**
   * Returns whether a site's credentials may go to a URL: on a twin, and never from https to http.
   * Another port is another server.
   */
  public static boolean login(PageUrl site, PageUrl url) {
    return twins(site, url) && (url.isHttps() || !site.isHttps());
  }

  /** Returns whether text that has no scheme begins with a site's host and port. */
  public static boolean startsWithName(PageUrl site, String text) {
    return withoutWww(text.toLowerCase(Locale.ROOT)).startsWith(name(site));
  }

  /** Returns what an origin and its twins have in common. */
  public static String name(PageUrl url) {
    return withoutWww(url.authority());
  }

  private static String withoutWww(String host) {
    return host.startsWith("www.") ? host.substring(4) : host;
  }
}
