package dev.sitewalk.result;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;

/**
 * A crawl, or the publishing of its sitemap, failed. The message names the cause and the way out.
 */
public final class CrawlException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CrawlException(String message) {
    super(message);
  }

  public CrawlException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Says what could not be done with a file, and why, in plain words. */
  public static CrawlException ofFile(String action, Object file, IOException cause) {
    String why = String.valueOf(cause.getMessage());
    if (cause instanceof NoSuchFileException) {
      why = "there is no such file or folder";
    } else if (cause instanceof AccessDeniedException) {
      why = "permission denied";
    } else if (cause instanceof FileAlreadyExistsException taken) {
      why = taken.getFile() + " is a file, not a folder";
    } else if (cause instanceof java.io.FileNotFoundException) {
      why = why.replaceFirst(".*\\((.*)\\)$", "$1").toLowerCase(Locale.ROOT);
    } else if (cause instanceof EOFException) {
      why = "it is cut short";
    } else if (cause instanceof FileSystemException fault && fault.getReason() != null) {
      why =
          fault.getReason().startsWith("is ") || fault.getReason().startsWith("was ")
              ? fault.getFile() + " " + fault.getReason()
              : fault.getReason();
    }
    return new CrawlException("Cannot " + action + " " + file + ": " + why + ".", cause);
  }
}
