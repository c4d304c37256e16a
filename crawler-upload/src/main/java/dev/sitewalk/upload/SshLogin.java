package dev.sitewalk.upload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchAlgoNegoFailException;
import com.jcraft.jsch.JSchChangedHostKeyException;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.JSchUnknownHostKeyException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SocketFactory;
import com.jcraft.jsch.UserInfo;
import dev.sitewalk.internal.deliver.RemoteFolder;
import dev.sitewalk.options.Destination;
import dev.sitewalk.options.HttpOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import okio.ByteString;

/** Logs in to an SSH server, once its key has proved to be the expected one. */
final class SshLogin {
  /** A server has a key of each type, and a fingerprint does not say which it is of. */
  private static final List<String> KEY_TYPES =
      List.of(
          "ssh-ed25519",
          "ecdsa-sha2-nistp256,ecdsa-sha2-nistp384,ecdsa-sha2-nistp521",
          "rsa-sha2-512,rsa-sha2-256");

  private final Destination destination;
  private final HttpOptions network;
  private final JSch ssh = new JSch();

  private SshLogin(Destination destination, HttpOptions network) {
    this.destination = destination;
    this.network = network;
  }

  static Session connect(Destination destination, HttpOptions network) throws IOException {
    SshLogin login = new SshLogin(destination, network);
    login.loadKeys();
    try {
      String fingerprint = destination.sshFingerprint();
      return fingerprint == null ? login.toKnownHost() : login.toHostWith(fingerprint);
    } catch (JSchException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw String.valueOf(e.getMessage()).startsWith("Auth ")
          ? new IOException("the server refused the login; check the name, and the password or key")
          : new IOException(e.getMessage(), e);
    }
  }

  private void loadKeys() throws IOException {
    for (Path key : destination.sshKeys()) {
      try {
        ssh.addIdentity(
            key.toString(),
            destination.password().isEmpty() ? null : destination.password().getBytes(UTF_8));
      } catch (JSchException quotesTheFile) {
        throw new IOException(key + " is no private key in OpenSSH's or PEM format");
      }
    }
  }

  private Session toKnownHost() throws IOException, JSchException {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    for (Path file : destination.knownHosts().stream().filter(Files::isReadable).toList()) {
      Files.copy(file, lines);
      lines.write('\n');
    }
    ssh.setKnownHosts(new ByteArrayInputStream(lines.toByteArray()));
    Session session = newSession();
    try {
      session.connect();
      return session;
    } catch (JSchUnknownHostKeyException e) {
      throw untrusted("the server is not a known host, so nothing was sent", session);
    } catch (JSchChangedHostKeyException e) {
      throw untrusted(
          "the server's key is not the one in known_hosts, so it may be an impostor, and nothing was sent",
          session);
    }
  }

  private Session toHostWith(String fingerprint) throws IOException, JSchException {
    ssh.setHostKeyRepository(new OneKey(fingerprint));
    IOException refusal = null;
    for (String types : KEY_TYPES) {
      Session session = newSession();
      session.setConfig("server_host_key", types);
      try {
        session.connect();
        return session;
      } catch (JSchUnknownHostKeyException e) {
        refusal =
            refusal != null
                ? refusal
                : untrusted(
                    "the server's key has another fingerprint than the given one, so it may be an impostor, and nothing was sent",
                    session);
      } catch (JSchAlgoNegoFailException e) {
        if (!e.getAlgorithmName().equals("server_host_key")) {
          throw e;
        }
      }
    }
    throw refusal != null ? refusal : new IOException("the server has only keys of outdated types");
  }

  private Session newSession() throws JSchException {
    Session session =
        ssh.getSession(
            destination.user(), destination.host().replaceAll("[\\[\\]]", ""), destination.port());
    session.setConfig("StrictHostKeyChecking", "yes");
    // With a key, the password is that key's passphrase, which the server must not see.
    session.setConfig(
        "PreferredAuthentications",
        destination.sshKeys().isEmpty() ? "password,keyboard-interactive" : "publickey");
    if (destination.sshKeys().isEmpty() && !destination.password().isEmpty()) {
      session.setPassword(destination.password().getBytes(UTF_8));
    }
    session.setTimeout((int) Math.min(Integer.MAX_VALUE, network.timeout().toMillis()));
    session.setDaemonThread(true);
    session.setSocketFactory(new Sockets());
    return session;
  }

  private static IOException untrusted(String why, Session session) {
    return new RemoteFolder.UntrustedHost(
        why, fingerprintOf(Base64.getDecoder().decode(session.getHostKey().getKey())));
  }

  private static String fingerprintOf(byte[] key) {
    return "SHA256:" + ByteString.of(key).sha256().base64().replace("=", "");
  }

  private final class Sockets implements SocketFactory {
    @Override
    public Socket createSocket(String host, int port) throws IOException {
      Socket socket = new GuardedSocket(network);
      socket.connect(new InetSocketAddress(host, port));
      return socket;
    }

    @Override
    public InputStream getInputStream(Socket socket) throws IOException {
      return socket.getInputStream();
    }

    @Override
    public OutputStream getOutputStream(Socket socket) throws IOException {
      return socket.getOutputStream();
    }
  }

  /** Knows the key with one fingerprint, and learns no other. */
  private record OneKey(String fingerprint) implements HostKeyRepository {
    @Override
    public int check(String host, byte[] key) {
      return fingerprintOf(key).equals(fingerprint) ? OK : NOT_INCLUDED;
    }

    @Override
    public void add(HostKey key, UserInfo user) {}

    @Override
    public void remove(String host, String type) {}

    @Override
    public void remove(String host, String type, byte[] key) {}

    @Override
    public String getKnownHostsRepositoryID() {
      return fingerprint;
    }

    @Override
    public HostKey[] getHostKey() {
      return new HostKey[0];
    }

    @Override
    public HostKey[] getHostKey(String host, String type) {
      return getHostKey();
    }
  }
}
