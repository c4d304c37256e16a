package dev.sitewalk.internal.deliver;

import dev.sitewalk.options.Destination;
import dev.sitewalk.options.HttpOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;

/** A folder on another machine. The message of each failure can follow "cannot upload:". */
public interface RemoteFolder extends AutoCloseable {
  /**
   * Found by {@link ServiceLoader}, so that a crawl that uploads nothing loads none of the
   * protocols.
   */
  interface Provider {
    /** Logs in, and makes the folder if it is missing. */
    RemoteFolder open(Destination destination, HttpOptions network) throws IOException;
  }

  /**
   * An SSH server has a key that is not the expected one, or none is expected. Nothing was sent.
   */
  final class UntrustedHost extends IOException {
    private static final long serialVersionUID = 1L;

    private final String fingerprint;

    public UntrustedHost(String why, String fingerprint) {
      super(why);
      this.fingerprint = fingerprint;
    }

    public String fingerprint() {
      return fingerprint;
    }
  }

  static RemoteFolder open(Destination destination, HttpOptions network) throws IOException {
    return ServiceLoader.load(Provider.class)
        .findFirst()
        .orElseThrow(
            () -> new IOException("that needs dev.sitewalk:crawler-upload on the class path"))
        .open(destination, network);
  }

  /** Returns the names of the files that start with the prefix. */
  List<String> list(String prefix) throws IOException;

  void download(String name, OutputStream to) throws IOException;

  /** Stores a file so that a web server can read it. */
  void upload(Path file, String name) throws IOException;

  /**
   * Returns false if a file appears whole or not at all anyway, so that it needs no temporary name.
   */
  boolean renames();

  /** Replaces any file of the new name. */
  void rename(String from, String to) throws IOException;

  void delete(String name) throws IOException;

  @Override
  void close();
}
