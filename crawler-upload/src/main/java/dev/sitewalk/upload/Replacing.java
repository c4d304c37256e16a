package dev.sitewalk.upload;

import java.io.IOException;

/** Replaces a file on a server that may refuse to rename onto one, as plain SFTP and Windows do. */
final class Replacing {
  /** A server's own rename. */
  interface Rename {
    void run(String from, String to) throws IOException;
  }

  /** A server's own delete. */
  interface Delete {
    void run(String name) throws IOException;
  }

  private Replacing() {}

  /**
   * If the server refuses, the old file is moved aside first. It is put back if the new one still
   * cannot take its place.
   */
  static void replace(String from, String to, Rename rename, Delete delete) throws IOException {
    try {
      rename.run(from, to);
    } catch (IOException refused) {
      // The name ends as the new file's does, so the next upload removes it if it is left behind.
      String aside = to + ".old-" + from;
      try {
        rename.run(to, aside);
      } catch (IOException noOldFile) {
        throw refused;
      }
      try {
        rename.run(from, to);
      } catch (IOException again) {
        rename.run(aside, to);
        throw again;
      }
      delete.run(aside);
    }
  }
}
