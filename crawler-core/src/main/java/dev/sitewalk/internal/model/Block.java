package dev.sitewalk.internal.model;

/**
 * A piece of a page's content, whatever the markup around it.
 *
 * @param text as written; a link's own text is not part of the text around it
 * @param address a link's or an image's, as written
 * @param target that address, resolved
 * @param where the place in the page's markup
 */
public record Block(
    Kind kind, String text, String address, String target, Slot where, Within within) {
  private static final String ENDS_OF_A_PATH = "?;#";

  /** Returns a hash of where it stands, as its {@link Part}s have it. */
  int slot() {
    return Part.slotOf(where.hashCode());
  }

  /** Returns where an address's parameters or its fragment begin, or else its length. */
  static int endOfPath(String address) {
    int end = address.length();
    for (int sign = 0; sign < ENDS_OF_A_PATH.length(); sign++) {
      int at = address.indexOf(ENDS_OF_A_PATH.charAt(sign));
      end = at < 0 ? end : Math.min(at, end);
    }
    return end;
  }

  public Block withTarget(String target) {
    return new Block(kind, text, address, target, where, within);
  }

  /** What a block stands in, where that makes it less the page's own. */
  public enum Within {
    CONTENT,
    LINK,
    FORM
  }

  /** What a block is. */
  public enum Kind {
    TITLE,
    TEXT,
    LINK,
    IMAGE
  }
}
