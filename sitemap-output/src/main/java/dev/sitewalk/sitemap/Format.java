package dev.sitewalk.sitemap;

import java.util.Locale;

/** The kinds of sitemap file. */
public enum Format {
  /** Protocol 0.9, split under an index when large. */
  XML,
  /** One URL a line. */
  TXT,
  /** A page for visitors: titles grouped by section. */
  HTML;

  /** Returns the format's file name extension. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
