package dev.sitewalk.cli.flags;

import dev.sitewalk.cli.usage.UsageException;
import java.io.File;

/** Tells whether what was typed is a folder or a web address. */
final class FolderOrUrl {
  private FolderOrUrl() {}

  /**
   * Refuses a path at which there is no folder.
   *
   * @param mayBeFolder whether a folder would make sense here. One may well be named after the
   *     site, as a mirror or an output folder is, and then the text is ambiguous.
   */
  static boolean isFolder(String typed, String option, boolean mayBeFolder) {
    boolean exists = !typed.isBlank() && new File(typed).isDirectory();
    boolean likeHost = typed.matches("localhost|[\\w-]+([.:][\\w-]+)+(/.+)?");
    if (exists && likeHost && mayBeFolder) {
      throw new UsageException(
          option,
          typed
              + " is both a folder and an address; write ./"
              + typed
              + " or https://"
              + typed
              + ".");
    }
    if (!exists && typed.matches("(\\.|/(?!/)|~).*")) {
      throw new UsageException(option, "There is no folder " + typed + ".");
    }
    return exists && !likeHost;
  }
}
