package dev.sitewalk.internal.page;

import java.util.Arrays;
import org.jsoup.nodes.Element;

/** The block elements that are open during a scan: where text stands, and what it stands under. */
final class Slots {
  private static final int UNNUMBERED = -1;

  private int[] slots = new int[64];
  private int[] labels = new int[64];
  private int[] items = new int[64];
  private int level;

  /** Returns a hash of the way through the markup to the innermost block. */
  int slot() {
    return slots[level];
  }

  /**
   * Returns a hash of the last heading, term or link in the open blocks, or the number of a list's
   * item; 0 if there is none.
   */
  int label() {
    return labels[level];
  }

  /** Labels what follows in the innermost block. */
  void label(int hash) {
    labels[level] = hash;
  }

  void enter(Element element, String tag) {
    if (level + 1 == slots.length) {
      slots = Arrays.copyOf(slots, 2 * slots.length);
      labels = Arrays.copyOf(labels, slots.length);
      items = Arrays.copyOf(items, slots.length);
    }
    // The classes of html and body tell pages apart, not places.
    int name =
        tag.hashCode()
            + (element.attributesSize() == 0 || tag.equals("html") || tag.equals("body")
                ? 0
                : firstClass(element.className()));
    slots[level + 1] = 31 * slots[level] + name;
    labels[level + 1] =
        items[level] != UNNUMBERED && tag.equals("li") ? ++items[level] : labels[level];
    items[level + 1] = tag.equals("ol") ? 0 : UNNUMBERED;
    level++;
  }

  void leave() {
    level--;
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
