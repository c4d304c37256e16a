package dev.sitewalk.result;

import dev.sitewalk.text.Message;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One run in a site's history. Its counts are those of its {@link Summary}, or zero if it never got
 * that far.
 *
 * @param number from 1; a resumed run keeps its number
 * @param ended when it last did any work
 * @param took the time between those two, less that for which it lay stopped
 * @param problem why it failed or was refused
 */
public record Run(
    int number,
    Instant began,
    Instant ended,
    Duration took,
    Outcome outcome,
    int listed,
    int failed,
    int added,
    int changed,
    int removed,
    @Nullable Message problem) {
  /** Returns whether there was no earlier sitemap to count its changes against. */
  public boolean isFirst() {
    return added == listed && removed == 0;
  }

  /**
   * How a run ended. Only one that is accepted changes dates, history and what search engines are
   * told. The names are stored.
   */
  public enum Outcome {
    /** It is under way, or was stopped. */
    UNFINISHED,
    /** It could not crawl the site, or not write the sitemap. */
    FAILED,
    /** Its sitemap was refused as empty or too small. */
    REFUSED,
    /** It took effect. */
    ACCEPTED
  }
}
