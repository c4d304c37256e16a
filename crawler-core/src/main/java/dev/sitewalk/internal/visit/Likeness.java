package dev.sitewalk.internal.visit;

/** How like the probe's page another one is. */
enum Likeness {
  NONE,
  /** It has the markup of the probe's random page, and may be another pick. */
  MARKUP,
  FULL
}
