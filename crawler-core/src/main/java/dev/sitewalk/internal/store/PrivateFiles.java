package dev.sitewalk.internal.store;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;

/** Makes files and folders that only their owner can read: the state holds what a login saw. */
final class PrivateFiles {
  private PrivateFiles() {}

  /**
   * A folder that exists already keeps its permissions, since it may be a project's or a web root.
   */
  static void createFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      restrict(Files.createDirectories(folder), "rwx------");
    }
  }

  /** Returns false if the file was there already. */
  static boolean create(Path file) throws IOException {
    if (Files.exists(file)) {
      return false;
    }
    Files.newOutputStream(file, StandardOpenOption.CREATE).close();
    restrict(file);
    return true;
  }

  static void restrict(Path file) throws IOException {
    restrict(file, "rw-------");
  }

  private static void restrict(Path path, String permissions) throws IOException {
    PosixFileAttributeView posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
    try {
      if (posix != null) {
        posix.setPermissions(PosixFilePermissions.fromString(permissions));
      }
    } catch (FileSystemException notOurs) {
      // A mounted volume may belong to someone else, who then decides who reads it.
    }
  }
}
