package dev.sitewalk.server.web;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;

/**
 * Where the server listens, and who may use it.
 *
 * @param printed whether the token was made at the start, and printed in a link
 * @param names host names under which it is reached, besides its addresses and localhost
 */
public record Access(String host, int port, String token, boolean printed, List<String> names) {
  public static final int SHORTEST_TOKEN = 16;

  public static String newToken() {
    byte[] bytes = new byte[24];
    new SecureRandom().nextBytes(bytes);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  /** Returns whether other machines can reach it, be that through a proxy. */
  public boolean isExposed() {
    try {
      return !names.isEmpty() || !InetAddress.getByName(host).isLoopbackAddress();
    } catch (UnknownHostException e) {
      return true;
    }
  }

  /** Leaves out the token. */
  @Override
  public String toString() {
    return host + ":" + port;
  }
}
