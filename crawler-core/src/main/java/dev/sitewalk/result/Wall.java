package dev.sitewalk.result;

import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.util.Locale;

/**
 * Answers that were about the crawler or the server's state, and not the pages asked for.
 *
 * @param pages how many pages were behind it; 0 for robots.txt
 * @param description what was met, and the way out
 */
public record Wall(Kind kind, int pages, Message description) {
  /** What stood in a page's place. The names are stored, and later versions may add more. */
  public enum Kind {
    /** A header named a firewall's challenge. */
    CHALLENGE,
    /** A listed page answered with a status that is neither a page, a redirect nor a removal. */
    REFUSAL,
    /** Pages that differed turned into one text. */
    HOLDING_PAGE,
    /** Listed pages redirected temporarily to one place. */
    DETOUR,
    /** robots.txt turned into something else. */
    ROBOTS_TXT;

    /** Returns what the site's owner can do about it. */
    public Message wayOut() {
      return this == HOLDING_PAGE
          ? Message.of(
              "Crawl again when the site is back. If it is a firewall's, add an allow rule for sitewalk or slow down with ",
              Setting.DELAY,
              "; if the change is meant, use ",
              Setting.FORCE,
              ".")
          : Message.of(
              "Add an allow rule for sitewalk to the firewall, or slow down with ",
              Setting.DELAY,
              "; if the change is meant, use ",
              Setting.FORCE,
              ".");
    }

    /** Returns the name used in files, such as {@code holding-page}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
