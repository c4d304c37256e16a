package dev.sitewalk.compare;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.result.Page;
import dev.sitewalk.text.Words;

/**
 * An important page that lies too deep, and the link that would help it most.
 *
 * @param hub the page that should link to it
 * @param behind how many more listed pages lie behind it, and would come closer with it
 */
public record DeepPage(Page page, Page hub, int behind) {
  /** Search engines rarely visit what lies deeper than this. */
  public static final int MOST_CLICKS = 3;

  /** Returns how many clicks it would take through the hub. */
  public int depthWithLink() {
    return requireNonNullElse(hub.depth(), 0) + 1;
  }

  /** Says what the link would do, in words that can follow "A link from the hub". */
  public String gain() {
    return "would take it from "
        + page.depth()
        + " clicks to "
        + depthWithLink()
        + (behind == 0 ? "" : ", and bring " + Words.count(behind, "more page") + " closer");
  }
}
