package dev.sitewalk.internal.fetch;

import dev.sitewalk.text.Words;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.X509TrustManager;
import okhttp3.tls.HandshakeCertificates;

/** The usual check of a server's certificates, which also says when the server has left one out. */
final class ChainCheck implements X509TrustManager {
  private final X509TrustManager usual;

  ChainCheck(List<X509Certificate> alsoTrusted) {
    HandshakeCertificates.Builder trust =
        new HandshakeCertificates.Builder().addPlatformTrustedCertificates();
    alsoTrusted.forEach(trust::addTrustedCertificate);
    this.usual = trust.build().trustManager();
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    try {
      usual.checkServerTrusted(chain, authType);
    } catch (CertificateException e) {
      boolean alone =
          chain.length == 1
              && !chain[0].getIssuerX500Principal().equals(chain[0].getSubjectX500Principal());
      if (alone && String.valueOf(e.getMessage()).contains("path building failed")) {
        throw new CertificateException(
            "the server sends no intermediate certificate for its issuer, "
                + Words.cut(chain[0].getIssuerX500Principal().getName(), 60)
                + "; browsers make up for that, so have it send the full chain");
      }
      throw e;
    }
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    usual.checkClientTrusted(chain, authType);
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return usual.getAcceptedIssuers();
  }
}
