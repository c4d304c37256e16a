package dev.sitewalk.compare;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.result.Page;
import dev.sitewalk.text.Words;

/**
 * A new link that would bring pages within {@link #MOST_CLICKS} of the start.
 *
 * @param page where it should lead
 * @param hub the page that should link to it
 * @param behind how many more listed pages it would bring within that reach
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
    return "would bring "
        + Words.count(gained(), "page")
        + " within "
        + MOST_CLICKS
        + " clicks of the start";
  }

  /** Returns how many listed pages it would bring within reach, its own target included. */
  public int gained() {
    return behind + (page.listed() && requireNonNullElse(page.depth(), 0) > MOST_CLICKS ? 1 : 0);
  }
}
