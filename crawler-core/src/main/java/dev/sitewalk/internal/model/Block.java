package dev.sitewalk.internal.model;

/**
 * A piece of a page's content, whatever the markup around it.
 *
 * @param kind a title, a text, a link or an image
 * @param text as written; a link's own text is not part of the text around it
 * @param address a link's or an image's, as written
 * @param target that address, resolved
 * @param where the place in the page's markup
 */
public record Block(
    Part.Kind kind, String text, String address, String target, Slot where, Within within) {
  /** Returns a hash of where it stands, as its {@link Part}s have it. */
  int slot() {
    return Part.slotOf(where.hash());
  }

  /** Returns where an address's parameters or its fragment begin, or else its length. */
  static int endOfPath(String address) {
    int end = 0;
    while (end < address.length()
        && (address.charAt(end) > '?' || "?;#".indexOf(address.charAt(end)) < 0)) {
      end++;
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
}
