package dev.sitewalk.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;

/** Passes connections on to a loopback port, and can let them fall silent as a lost route does. */
public final class Relay implements AutoCloseable {
  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private final Set<Socket> silent = ConcurrentHashMap.newKeySet();

  private final AtomicLong budget = new AtomicLong(Long.MAX_VALUE);

  public Relay(int target) throws IOException {
    start(
        () -> {
          while (true) {
            Socket client = server.accept();
            Socket site = new Socket(InetAddress.getLoopbackAddress(), target);
            open.addAll(List.of(client, site));
            start(() -> pass(client, site));
            start(() -> pass(site, client));
          }
        });
  }

  public int port() {
    return server.getLocalPort();
  }

  /** Cuts every connection once clients have sent so many more bytes. */
  public void cutAfter(int bytes) {
    budget.set(bytes);
  }

  public void silenceOpenConnections() {
    silent.addAll(open);
  }

  @Override
  public void close() throws IOException {
    server.close();
    for (Socket socket : open) {
      socket.close();
    }
    threads.shutdown();
  }

  /** A job ends with the exception of a closed socket. */
  private void start(Callable<Boolean> job) {
    threads.execute(new FutureTask<>(job));
  }

  private boolean pass(Socket from, Socket to) throws IOException {
    byte[] bytes = new byte[8192];
    for (int length = from.getInputStream().read(bytes);
        length > 0;
        length = from.getInputStream().read(bytes)) {
      if (from.getLocalPort() == port() && budget.addAndGet(-length) < 0) {
        from.close();
        to.close();
      } else if (!silent.contains(from)) {
        to.getOutputStream().write(bytes, 0, length);
      }
    }
    if (!silent.contains(from)) {
      to.shutdownOutput();
    }
    return true;
  }
}
