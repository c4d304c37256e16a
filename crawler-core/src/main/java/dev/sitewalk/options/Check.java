package dev.sitewalk.options;

import java.util.Locale;

/** What can be checked besides the site's own pages. The names are stored. */
public enum Check {
  /** Links that lead outside the site. */
  EXTERNAL,
  IMAGES,
  /** The {@code #fragment} of links within the site. It takes no request. */
  ANCHORS;

  /** Returns the name used on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
