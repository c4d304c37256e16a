package dev.sitewalk.internal.fetch;

import java.security.cert.X509Certificate;
import javax.net.ssl.X509TrustManager;

/**
 * Checks nothing, for a user who asked for that. Only requests to the site itself are made with it.
 */
final class AnyCertificate implements X509TrustManager {

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType) {}

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType) {}

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return new X509Certificate[0];
  }
}
