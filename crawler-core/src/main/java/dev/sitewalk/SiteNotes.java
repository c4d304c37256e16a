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

  private static String checked(String name) {
    if (!NoteFiles.isName(name)) {
      throw new IllegalArgumentException("A note cannot be called " + name);
    }
    return name;
  }
}
