package dev.sitewalk.internal.page;

import java.util.List;

/**
 * One thing that a page's content holds, as it is stored and compared with later versions.
 *
 * @param slot a hash of where it stands; for a number, also of the word that names it
 * @param value a hash of the thing itself, whatever the markup around it
 * @param varies whether another load of the page lacked it
 */
public record Part(Kind kind, int slot, int value, boolean varies) {
  private static final int SLOT_BITS = 20;

  /** What a part is. The codes are stored. */
  public enum Kind {
    /** A piece of the title, such as the site's name. */
    TITLE(0),
    /** A block of text, less its {@link #NUMBER}s. */
    TEXT(1),
    /** An {@link Amount}. Its value rises as a whole number does. */
    NUMBER(2),
    /** One token that takes another's place moves the values of all such addresses alike. */
    LINK(3),
    /** Like a {@link #LINK}. */
    IMAGE(4),
    /** The page's JSON-LD. */
    DATA(5),
    /**
     * The order of a slot's blocks, or the indentation of code. Its slot is a hash of those texts.
     */
    ARRANGEMENT(6),
    /** A {@link #TEXT} that says little but a sum of money. */
    PRICE(7);

    private static final List<Kind> BY_CODE =
        List.of(TITLE, TEXT, NUMBER, LINK, IMAGE, DATA, ARRANGEMENT, PRICE);

    private final int code;

    Kind(int code) {
      this.code = code;
    }

    public boolean isText() {
      return this == TEXT || this == PRICE;
    }

    public boolean isAddress() {
      return this == LINK || this == IMAGE;
    }
  }

  static Part of(Kind kind, long slot, long value) {
    return new Part(
        kind,
        (int) (Hashes.mix(slot, 0) >>> (Long.SIZE - SLOT_BITS)),
        Long.hashCode(Hashes.mix(value, kind.code)),
        false);
  }

  Part plus(int amount) {
    return new Part(kind, slot, value + amount, varies);
  }

  /** Returns all but its value, in 24 bits. */
  int header() {
    return place() << 1 | (varies ? 1 : 0);
  }

  static Part unpack(int header, int value) {
    int place = header >>> 1;
    return new Part(
        Kind.BY_CODE.get(place >>> SLOT_BITS),
        place & ((1 << SLOT_BITS) - 1),
        value,
        (header & 1) != 0);
  }

  Part withVaries(boolean varies) {
    return new Part(kind, slot, value, varies);
  }

  /** Returns its kind and its slot in one number. */
  public int place() {
    return kind.code << SLOT_BITS | slot;
  }
}
