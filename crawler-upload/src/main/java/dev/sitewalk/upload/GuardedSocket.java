package dev.sitewalk.upload;

import dev.sitewalk.internal.url.PrivateAddresses;
import dev.sitewalk.options.HttpOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.concurrent.TimeUnit;
import okio.AsyncTimeout;
import okio.Okio;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A socket on which nothing waits for ever, and that stays off private addresses where the options
 * say so.
 */
class GuardedSocket extends Socket {
  private final HttpOptions network;

  GuardedSocket(HttpOptions network) {
    this.network = network;
  }

  @Override
  public void connect(SocketAddress server, int ignoredTimeout) throws IOException {
    InetSocketAddress address = (InetSocketAddress) server;
    if (address.isUnresolved()) {
      throw new UnknownHostException("no address was found for " + address.getHostString());
    }
    if (network.publicOnly() && PrivateAddresses.contains(address.getAddress())) {
      throw new IOException("it is on a private address");
    }
    int millis = (int) Math.min(Integer.MAX_VALUE, network.timeout().toMillis());
    super.connect(server, millis);
    setSoTimeout(millis);
    setTcpNoDelay(true);
  }

  /**
   * Java's sockets have a time-out for reading only, so a server that stops taking data would hold
   * a write for ever.
   */
  @Override
  public OutputStream getOutputStream() throws IOException {
    AsyncTimeout timeout =
        new AsyncTimeout() {
          @Override
          protected void timedOut() {
            IOUtils.closeQuietly(GuardedSocket.this);
          }

          @Override
          protected IOException newTimeoutException(@Nullable IOException cause) {
            return new SocketTimeoutException("Write timed out");
          }
        };
    timeout.timeout(network.timeout().toMillis(), TimeUnit.MILLISECONDS);
    return Okio.buffer(timeout.sink(Okio.sink(super.getOutputStream()))).outputStream();
  }
}
