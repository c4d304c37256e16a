package dev.sitewalk.options;

import java.util.Locale;

/** What gives a page its file, in an XML sitemap that is split under an index. */
public enum Split {
  /** The first folder of its path. */
  SECTION,
  /** The language that it declares, whatever the region. */
  LANGUAGE;

  /** Returns the name used on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
