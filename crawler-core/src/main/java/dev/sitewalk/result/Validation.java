package dev.sitewalk.result;

/** How much of a sitemap was checked, and how much is wrong with it. */
public record Validation(int files, int urls, long faults, long warnings) {
  /** Returns whether there was no fault, warnings aside. */
  public boolean valid() {
    return faults == 0;
  }
}
