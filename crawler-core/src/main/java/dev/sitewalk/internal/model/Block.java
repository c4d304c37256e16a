package dev.sitewalk.internal.model;

/**
 * A piece of a page's content, whatever the markup around it.
 *
 * @param kind a title, a text, a link or an image
 * @param text as written; a link's own text is not part of the text around it
 * @param where the place in the page's markup
 */
public record Block(Part.Kind kind, String text, LinkTarget target, Slot where, Within within) {
  /** What a block stands in, where that makes it less the page's own. */
  public enum Within {
    CONTENT,
    LINK,
    FORM
  }

  /** Returns a text that stands nowhere in the body. */
  public static Block of(Part.Kind kind, String text) {
    return new Block(kind, text, LinkTarget.NONE, Slot.TOP, Within.CONTENT);
  }

  /** Returns a hash of where it stands, as its {@link Part}s have it. */
  int slot() {
    return Part.slotOf(where.hash());
  }
}
