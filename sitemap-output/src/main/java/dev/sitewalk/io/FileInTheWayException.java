package dev.sitewalk.io;

import java.nio.file.FileSystemException;
import java.nio.file.Path;

/** A file or folder stands where another must be written. Its reason reads on from its name. */
public final class FileInTheWayException extends FileSystemException {
  private static final long serialVersionUID = 1L;

  private FileInTheWayException(Path file, String reason) {
    super(file.toString(), null, reason);
  }

  /** Throws one if there is a fault. */
  public static void throwIf(boolean fault, Path file, String reason) throws FileInTheWayException {
    if (fault) {
      throw new FileInTheWayException(file, reason);
    }
  }
}
