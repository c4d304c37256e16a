package dev.sitewalk.upload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.fetch.HttpClients;
import dev.sitewalk.options.Destination;
import dev.sitewalk.options.HttpOptions;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.apache.commons.net.DefaultSocketFactory;
import org.apache.commons.net.ftp.FTPSClient;
import org.jspecify.annotations.Nullable;

/**
 * The library's client, with certificates checked, and with the login's TLS session used again for
 * each transfer. vsftpd and ProFTPD insist on that, so that nobody else can take a transfer over.
 */
final class FtpsConnection extends FTPSClient {
  /** On this port TLS comes first. On any other it begins with AUTH TLS. */
  private static final int IMPLICIT_PORT = 990;

  /** A session of TLS 1.3 can be resumed only once. */
  private static final List<String> PROTOCOLS = List.of("TLSv1.2");

  private static final String TICKETS = "jdk.tls.client.enableSessionTicketExtension";

  private final Destination destination;
  private final HttpOptions network;
  private final SSLContext tls;

  FtpsConnection(Destination destination, HttpOptions network) {
    this(destination, network, tlsWithoutTickets(network));
  }

  private FtpsConnection(Destination destination, HttpOptions network, SSLContext tls) {
    super(destination.port() == IMPLICIT_PORT, tls);
    this.destination = destination;
    this.network = network;
    this.tls = tls;
    setEnabledProtocols(PROTOCOLS.toArray(String[]::new));
    setEndpointCheckingEnabled(true);
    setControlEncoding(UTF_8.name());
    setDefaultTimeout((int) Math.min(Integer.MAX_VALUE, network.timeout().toMillis()));
    setDataTimeout(network.timeout());
    setSocketFactory(new Sockets());
  }

  /**
   * Java discards vsftpd's session tickets for their long life, and can then resume nothing. Only a
   * property turns tickets off, and a context reads it when it is made.
   */
  private static synchronized SSLContext tlsWithoutTickets(HttpOptions network) {
    String before = System.setProperty(TICKETS, "false");
    try {
      return HttpClients.tls(network);
    } finally {
      System.setProperty(TICKETS, requireNonNullElse(before, "true"));
    }
  }

  /** Has transfers encrypted too. */
  void protectData() throws IOException {
    execPBSZ(0);
    execPROT("P");
    setSocketFactory(new Sockets());
    enterLocalPassiveMode();
  }

  @Override
  protected @Nullable Socket _openDataConnection_(String command, String argument)
      throws IOException {
    Socket plain = super._openDataConnection_(command, argument);
    if (plain == null) {
      return null;
    }
    SSLSocket secure =
        (SSLSocket)
            tls.getSocketFactory().createSocket(plain, _hostname_, destination.port(), true);
    SSLParameters parameters = secure.getSSLParameters();
    parameters.setProtocols(getEnabledProtocols());
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    secure.setSSLParameters(parameters);
    secure.startHandshake();
    return secure;
  }

  private final class Sockets extends DefaultSocketFactory {
    /** Java looks a session up by the port of the socket, so each claims the login's. */
    @Override
    public Socket createSocket() {
      return new GuardedSocket(network) {
        @Override
        public int getPort() {
          return destination.port();
        }
      };
    }
  }
}
