package dev.sitewalk.internal.model;

import dev.sitewalk.internal.text.Hashes;

/**
 * One thing that a page's content holds, as it is stored and compared with later versions.
 *
 * @param slot a hash of where it stands; for a number, also of the word that names it
 * @param value a hash of the thing itself, whatever the markup around it
 * @param varies whether another load of the page lacked it
 */
public record Part(Kind kind, int slot, int value, boolean varies) {
  private static final int SLOT_BITS = 20;
  private static final int STEADY = 1 << (SLOT_BITS + 3);

  /** What a part is. The codes are stored. */
  public enum Kind {
    /** A piece of the title, such as the site's name. */
    TITLE(0),
    /** A block of text, less its {@link #NUMBER}s. */
    TEXT(1),
    /** A count or a span of time. Its value rises as a whole number does. */
    NUMBER(2),
    /**
     * A link. Its value is a sum over its URL's tokens, so a change from /v1/ to /v2/ shifts all
     * such links by one amount. BuildStamps looks for that.
     */
    LINK(3),
    /** Like a {@link #LINK}. */
    IMAGE(4),
    /** The page's JSON-LD. */
    DATA(5),
    /** The order of a slot's blocks, or code's indentation. Its slot is a hash of those texts. */
    ARRANGEMENT(6),
    /** A {@link #TEXT} that says little but a sum of money. */
    PRICE(7);

    private static final Kind[] ALL = values();

    private final int code;

    Kind(int code) {
      this.code = code;
    }

    public boolean isText() {
      return this == TEXT || this == PRICE;
    }

    boolean mayRepeat() {
      return isText() || this == NUMBER;
    }

    public boolean isAddress() {
      return this == LINK || this == IMAGE;
    }
  }

  public static Part of(Kind kind, long where, long hash) {
    return new Part(kind, slotOf(where), valueOf(kind, hash), false);
  }

  static int slotOf(long where) {
    return (int) (Hashes.mix(where, 0) >>> (Long.SIZE - SLOT_BITS));
  }

  static int valueOf(Kind kind, long hash) {
    return Long.hashCode(Hashes.mix(hash, kind.code));
  }

  /** Returns a part as one number, which sorts those that vary first, and then by place. */
  static long pack(Kind kind, int slot, int value, boolean varies) {
    long header = (varies ? 0 : STEADY) | kind.code << SLOT_BITS | slot;
    return header << Integer.SIZE | Integer.toUnsignedLong(value);
  }

  static Part unpack(long packed) {
    int header = (int) (packed >>> Integer.SIZE);
    Kind kind = Kind.ALL[(header & ~STEADY) >>> SLOT_BITS];
    return new Part(kind, header & ((1 << SLOT_BITS) - 1), (int) packed, header < STEADY);
  }

  Part withVaries(boolean varies) {
    return new Part(kind, slot, value, varies);
  }

  /** Returns its kind and its slot in one number. */
  public int place() {
    return kind.code << SLOT_BITS | slot;
  }
}
