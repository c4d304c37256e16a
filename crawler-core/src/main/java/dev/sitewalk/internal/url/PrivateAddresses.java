package dev.sitewalk.internal.url;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/** The addresses that are not on the public internet. */
public final class PrivateAddresses {
  private PrivateAddresses() {}

  public static boolean contains(InetAddress address) {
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

  public static boolean hasName(String host) {
    return resolve(host).stream().anyMatch(PrivateAddresses::contains);
  }

  public static List<InetAddress> resolve(String host) {
    try {
      return List.of(InetAddress.getAllByName(host));
    } catch (UnknownHostException e) {
      // Behind a proxy, only the proxy can resolve public names.
      return List.of();
    }
  }
}
