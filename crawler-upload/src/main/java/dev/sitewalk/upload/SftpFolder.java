package dev.sitewalk.upload;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpException;
import dev.sitewalk.internal.deliver.RemoteFolder;
import dev.sitewalk.options.Destination;
import dev.sitewalk.options.HttpOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A folder on an SSH server. */
final class SftpFolder implements RemoteFolder {
  private static final int FILE_MODE = 0644;
  private static final int FOLDER_MODE = 0755;

  private final Session session;
  private final ChannelSftp sftp;

  private interface Step {
    void run() throws SftpException;
  }

  private SftpFolder(Session session, ChannelSftp sftp) {
    this.session = session;
    this.sftp = sftp;
  }

  static RemoteFolder open(Destination destination, HttpOptions network) throws IOException {
    Session session = SshLogin.connect(destination, network);
    try {
      ChannelSftp sftp = (ChannelSftp) session.openChannel("sftp");
      sftp.connect(session.getTimeout());
      SftpFolder folder = new SftpFolder(session, sftp);
      if (!destination.folder().isEmpty()) {
        folder.attempt("open the folder", () -> folder.enter(destination.folder()));
      }
      return folder;
    } catch (JSchException e) {
      session.disconnect();
      throw new IOException("the server offers no SFTP to this login", e);
    } catch (IOException | RuntimeException e) {
      session.disconnect();
      throw e;
    }
  }

  /** The last folder of the path is made if it is missing. More than that is likelier a slip. */
  private void enter(String folder) throws SftpException {
    try {
      sftp.cd(quoted(folder));
    } catch (SftpException e) {
      if (e.id != ChannelSftp.SSH_FX_NO_SUCH_FILE) {
        throw e;
      }
      sftp.mkdir(folder);
      sftp.chmod(FOLDER_MODE, quoted(folder));
      sftp.cd(quoted(folder));
    }
  }

  @Override
  public List<String> list(String prefix) throws IOException {
    List<String> names = new ArrayList<>();
    attempt(
        "list the folder",
        () ->
            sftp.ls(
                ".",
                entry -> {
                  if (entry.getFilename().startsWith(prefix) && !entry.getAttrs().isDir()) {
                    names.add(entry.getFilename());
                  }
                  return ChannelSftp.LsEntrySelector.CONTINUE;
                }));
    return names;
  }

  @Override
  public void download(String name, OutputStream to) throws IOException {
    attempt("read " + name, () -> sftp.get(quoted(name), to));
  }

  @Override
  public void upload(Path file, String name) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      attempt("write " + file.getFileName(), () -> sftp.put(in, quoted(name)));
    }
    attempt("make " + file.getFileName() + " readable", () -> makeReadable(name));
  }

  /** Servers with no such modes, as on Windows, refuse to set one. */
  private void makeReadable(String name) throws SftpException {
    if ((sftp.stat(quoted(name)).getPermissions() & FILE_MODE) != FILE_MODE) {
      sftp.chmod(FILE_MODE, quoted(name));
    }
  }

  @Override
  public boolean renames() {
    return true;
  }

  @Override
  public void rename(String from, String to) throws IOException {
    Replacing.replace(
        from,
        to,
        (one, other) -> attempt("replace " + to, () -> sftp.rename(quoted(one), quoted(other))),
        this::delete);
  }

  @Override
  public void delete(String name) throws IOException {
    attempt("remove " + name, () -> sftp.rm(quoted(name)));
  }

  @Override
  public void close() {
    session.disconnect();
  }

  private void attempt(String what, Step step) throws IOException {
    try {
      step.run();
    } catch (SftpException e) {
      String why =
          !session.isConnected()
              ? "the connection was lost"
              : e.getCause() != null
                  ? String.valueOf(e.getCause().getMessage())
                  : e.id == ChannelSftp.SSH_FX_FAILURE
                      ? "the server failed, as it does when its disk is full"
                      : String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT);
      throw new IOException("could not " + what + " (" + why + ")", e);
    }
  }

  /** The library takes {@code *} and {@code ?} for wildcards. */
  private static String quoted(String name) {
    return name.replaceAll("[*?\\\\]", "\\\\$0");
  }
}
