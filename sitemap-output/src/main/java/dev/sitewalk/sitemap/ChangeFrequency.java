package dev.sitewalk.sitemap;

import java.util.Locale;

/** The protocol's {@code changefreq} values. */
public enum ChangeFrequency {
  ALWAYS,
  HOURLY,
  DAILY,
  WEEKLY,
  MONTHLY,
  YEARLY,
  NEVER;

  /** Returns the value as a sitemap spells it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
