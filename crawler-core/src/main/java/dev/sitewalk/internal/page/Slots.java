package dev.sitewalk.internal.page;

import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Element;

/** The block elements that are open during a scan: where text stands, and what it stands under. */
final class Slots {
  private static final int UNNUMBERED = -1;

  private final List<Level> levels = new ArrayList<>(List.of(new Level()));
  private int depth;

  /** One open block. They are used again, since a page opens thousands. */
  private static final class Level {
    int slot;
    int label;
    int items = UNNUMBERED;
    boolean hasText;
    int firstText;
    boolean hasOwnLabel;
    int firstHeading;

    /** A card's first text names the card, whatever its tag. */
    void noteText(int hash) {
      if (!hasText) {
        hasText = true;
        firstText = hash;
        label = 31 * label + hash;
      }
    }
  }

  /** Returns a hash of the way through the markup to the innermost block. */
  int slot() {
    return levels.get(depth).slot;
  }

  /**
   * Returns a hash of the last heading, term or link in the open blocks, or the number of a list's
   * item, with those blocks' first texts; 0 if there is none.
   */
  int label() {
    return levels.get(depth).label;
  }

  /** Labels what follows in the innermost block. */
  void label(int hash) {
    levels.get(depth).label = hash;
    levels.get(depth).hasOwnLabel = true;
  }

  /**
   * Hears that the innermost block is a heading. Returns the first heading of the nearest block
   * that has had one; 0 if there is none, or this one is empty.
   */
  int noteHeading() {
    Level heading = levels.get(depth);
    for (int at = depth - 1; at >= 0 && heading.hasOwnLabel; at--) {
      if (levels.get(at).firstHeading != 0) {
        return levels.get(at).firstHeading;
      }
      levels.get(at).firstHeading = heading.label;
    }
    return 0;
  }

  /** Hears that the innermost block has had text other than a label. */
  void noteText(int hash) {
    levels.get(depth).noteText(hash);
  }

  void enter(Element element, String tag) {
    Level outer = levels.get(depth++);
    if (depth == levels.size()) {
      levels.add(new Level());
    }
    // The classes of html and body tell pages apart, not places.
    int name =
        tag.hashCode()
            + (element.attributesSize() == 0 || tag.equals("html") || tag.equals("body")
                ? 0
                : firstClass(element.className()));
    Level inner = levels.get(depth);
    inner.slot = 31 * outer.slot + name;
    inner.label = outer.items != UNNUMBERED && tag.equals("li") ? ++outer.items : outer.label;
    inner.items = tag.equals("ol") ? 0 : UNNUMBERED;
    inner.hasText = false;
    inner.hasOwnLabel = false;
    inner.firstHeading = 0;
  }

  /** A block with nothing but a label, such as a card's header, labels what follows it. */
  void leave() {
    Level inner = levels.get(depth--);
    Level outer = levels.get(depth);
    if (inner.hasText) {
      outer.noteText(inner.firstText);
    } else {
      outer.label = inner.label;
    }
  }

  /** Later classes, and numbers, mostly name the item rather than the place. */
  private static int firstClass(String classes) {
    int hash = 0;
    for (int i = 0; i < classes.length() && classes.charAt(i) != ' '; i++) {
      hash = Character.isDigit(classes.charAt(i)) ? hash : 31 * hash + classes.charAt(i);
    }
    return hash;
  }
}
