package dev.sitewalk;

import dev.sitewalk.internal.store.NoteFiles;
import dev.sitewalk.result.CrawlException;

/**
 * Short texts of your own that are kept with a site's state, such as when it was last uploaded.
 * They need no lock, and outlive a fresh start.
 */
public final class SiteNotes {
  private final NoteFiles files;

  SiteNotes(NoteFiles files) {
    this.files = files;
  }

  /** Returns a note, or empty text if there is none. */
  public String get(String name) {
    return files.get(checked(name));
  }

  /**
   * Replaces a note.
   *
   * @param name lower-case letters
   * @throws CrawlException if it cannot be written
   */
  public void put(String name, String text) {
    files.put(checked(name), text);
  }

  /** Returns one line of a note that has a line for each of up to 32 things, or empty text. */
  public String get(String name, String key) {
    return files.get(checked(name), key);
  }

  /** Replaces one such line. The key itself is not written. */
  public void put(String name, String key, String line) {
    files.put(checked(name), key, line);
  }

  private static String checked(String name) {
    if (!NoteFiles.isName(name)) {
      throw new IllegalArgumentException("A note cannot be called " + name);
    }
    return name;
  }
}
