package dev.sitewalk.internal.model;

import dev.sitewalk.internal.text.Hashes;

/**
 * One thing that a page's content holds, as it is stored and compared with later versions.
 *
 * @param slot a hash of where it stands; for a number, also of the word that names it
 * @param value a hash of the thing itself, whatever the markup around it
 * @param varies whether another load of the page lacked it
 */
@SuppressWarnings("EnumOrdinal") // A test pins what is stored.
public record Part(Kind kind, int slot, int value, boolean varies) {
  private static final int SLOT_BITS = 20;

  /** What a part is. The order is stored. */
  public enum Kind {
    /** A piece of the title, such as the site's name. */
    TITLE,
    /** A block of text, less its {@link #NUMBER}s. */
    TEXT,
    /** A count or a span of time. Its value rises as a whole number does. */
    NUMBER,
    /**
     * A link. Its value is a sum over its URL's tokens, so a change from /v1/ to /v2/ shifts all
     * such links by one amount. BuildStamps looks for that.
     */
    LINK,
    /** Like a {@link #LINK}. */
    IMAGE,
    /** The page's JSON-LD. */
    DATA,
    /**
     * The order of a slot's blocks, or the indentation of code. Its slot is a hash of those texts.
     */
    ARRANGEMENT,
    /** A {@link #TEXT} that says little but a sum of money. */
    PRICE;
    private static final Kind[] ALL = values();

    public boolean isText() {
      return this == TEXT || this == PRICE;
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
    return Long.hashCode(Hashes.mix(hash, kind.ordinal()));
  }

  /** Returns a part as one number: 24 bits for all but its value, and then that. */
  static long pack(Kind kind, int slot, int value, boolean varies) {
    return (long) ((kind.ordinal() << SLOT_BITS | slot) << 1 | (varies ? 1 : 0)) << Integer.SIZE
        | Integer.toUnsignedLong(value);
  }

  static Part unpack(long packed) {
    int header = (int) (packed >>> Integer.SIZE);
    return new Part(
        Kind.ALL[header >>> (SLOT_BITS + 1)],
        (header >>> 1) & ((1 << SLOT_BITS) - 1),
        (int) packed,
        (header & 1) != 0);
  }

  Part withVaries(boolean varies) {
    return new Part(kind, slot, value, varies);
  }

  /** Returns its kind and its slot in one number. */
  public int place() {
    return kind.ordinal() << SLOT_BITS | slot;
  }
}
