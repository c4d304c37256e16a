package dev.sitewalk.upload;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.deliver.RemoteFolder;
import dev.sitewalk.options.Destination;
import dev.sitewalk.options.HttpOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.net.ftp.FTP;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPReply;

/** A folder on an FTP server, over TLS. */
final class FtpsFolder implements RemoteFolder {
  private final FTPClient ftp;

  FtpsFolder(FTPClient ftp) {
    this.ftp = ftp;
  }

  static RemoteFolder open(Destination destination, HttpOptions network) throws IOException {
    FtpsConnection connection = new FtpsConnection(destination, network);
    FtpsFolder folder = new FtpsFolder(connection);
    try {
      folder.logIn(destination);
      connection.protectData();
      folder.require(connection.setFileType(FTP.BINARY_FILE_TYPE), "choose binary transfers");
      folder.enter(destination.folder());
      return folder;
    } catch (IOException | RuntimeException e) {
      folder.close();
      throw e;
    }
  }

  private void logIn(Destination destination) throws IOException {
    try {
      ftp.connect(destination.host().replaceAll("[\\[\\]]", ""), destination.port());
    } catch (SSLException e) {
      throw new IOException(
          ExceptionUtils.indexOfType(e, CertificateException.class) >= 0
              ? "its certificate is not trusted ("
                  + ExceptionUtils.getRootCause(e).getMessage()
                  + "), so nothing was sent"
              : "the server would not use TLS ("
                  + String.valueOf(e.getMessage()).strip()
                  + "), so nothing was sent",
          e);
    }
    if (!ftp.login(destination.user(), destination.password())) {
      throw new IOException("the server refused the login (" + reply() + ")");
    }
  }

  /** The last folder of the path is made if it is missing. More than that is likelier a slip. */
  private void enter(String folder) throws IOException {
    if (!folder.isEmpty() && !ftp.changeWorkingDirectory(folder)) {
      require(ftp.makeDirectory(folder), "open or make the folder");
      setMode("755", folder);
      require(ftp.changeWorkingDirectory(folder), "open the folder");
    }
  }

  /** Some servers answer with an error for a folder that is empty. */
  @Override
  public List<String> list(String prefix) throws IOException {
    String[] names = ftp.listNames();
    require(
        names != null
            || ftp.getReplyCode() == FTPReply.FILE_UNAVAILABLE
            || ftp.getReplyCode() == FTPReply.FILE_ACTION_NOT_TAKEN,
        "list the folder");
    return Stream.of(requireNonNullElse(names, new String[0]))
        .map(name -> name.substring(name.lastIndexOf('/') + 1))
        .filter(name -> name.startsWith(prefix))
        .toList();
  }

  @Override
  public void download(String name, OutputStream to) throws IOException {
    require(ftp.retrieveFile(name, to), "read " + name);
  }

  @Override
  public void upload(Path file, String name) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      store(in, name, "write " + file.getFileName());
    }
    // A transfer that is cut may look complete to both sides.
    String size = ftp.getSize(name);
    if (size != null && !size.strip().equals(String.valueOf(Files.size(file)))) {
      throw new IOException(
          "only " + size.strip() + " bytes of " + file.getFileName() + " arrived");
    }
    setMode("644", name);
  }

  /**
   * Uses a stream, since {@code storeFile} reports a break in the last bytes like any other error.
   */
  private void store(InputStream in, String name, String what) throws IOException {
    OutputStream transfer = ftp.storeFileStream(name);
    require(transfer != null, what);
    try (transfer) {
      in.transferTo(transfer);
    } catch (IOException e) {
      throw new IOException("could not " + what + " (" + replyAfterBreak() + ")", e);
    }
    require(ftp.completePendingCommand(), what);
  }

  /** A server that has no modes refuses the command, and then needs none. */
  private void setMode(String mode, String name) throws IOException {
    ftp.site("CHMOD " + mode + " " + name);
  }

  @Override
  public boolean renames() {
    return true;
  }

  @Override
  public void rename(String from, String to) throws IOException {
    Replacing.replace(
        from, to, (one, other) -> require(ftp.rename(one, other), "replace " + to), this::delete);
  }

  @Override
  public void delete(String name) throws IOException {
    require(ftp.deleteFile(name), "remove " + name);
  }

  @Override
  public void close() {
    try {
      ftp.disconnect();
    } catch (IOException gone) {
      // All that was sent has been confirmed by now.
    }
  }

  private void require(boolean done, String what) throws IOException {
    if (!done) {
      throw new IOException("could not " + what + " (" + reply() + ")");
    }
  }

  /** A server whose disk is full ends the transfer, and then says why. */
  private String replyAfterBreak() {
    try {
      ftp.getReply();
      return reply();
    } catch (IOException lost) {
      return "the connection was lost";
    }
  }

  private String reply() {
    return StringUtils.stripEnd(StringUtils.normalizeSpace(ftp.getReplyString()), ".");
  }
}
