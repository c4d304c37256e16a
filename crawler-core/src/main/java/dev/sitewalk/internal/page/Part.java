package dev.sitewalk.internal.page;

import java.util.List;

/**
 * One thing that a page's content holds, as it is stored and compared.
 *
 * @param slot a hash of where it stands; for a number, of the words around it
 * @param value a hash of the thing itself, whatever the markup around it
 * @param rounded whether it is a {@link RoundedNumber}
 * @param varies whether another load of the page lacked it
 */
public record Part(Kind kind, int slot, int value, boolean rounded, boolean varies) {
  private static final int SLOT_BITS = 20;
  private static final int WORDING_BITS = SLOT_BITS / 2;
  private static final int MAX_RISE = 10_000_000;

  /** What a part is. The codes are stored. */
  public enum Kind {
    TITLE(0),
    /** A block of text, with its numbers blanked if it has words. */
    TEXT(1),
    /** One of those numbers, so that a price can change beside a counter. */
    NUMBER(2),
    LINK(3),
    IMAGE(4),
    DATA(5),
    /** Which of some texts stands under which label. */
    PAIRING(6),
    INDENTATION(7);

    private static final List<Kind> BY_CODE =
        List.of(TITLE, TEXT, NUMBER, LINK, IMAGE, DATA, PAIRING, INDENTATION);

    private final int code;

    Kind(int code) {
      this.code = code;
    }

    /** Returns whether it says how texts are arranged. Its slot is then a hash of those texts. */
    public boolean isArrangement() {
      return this == PAIRING || this == INDENTATION;
    }
  }

  static Part of(Kind kind, long slot, long value) {
    return new Part(
        kind,
        (int) (Hashes.mix(slot, 0) >>> (Long.SIZE - SLOT_BITS)),
        Long.hashCode(Hashes.mix(value, kind.code)),
        false,
        false);
  }

  /** Half of a number's slot comes from its name, and half from all the words of its block. */
  static Part ofNumber(long name, long which, long value) {
    Part part = of(Kind.NUMBER, which, value);
    int named = of(Kind.NUMBER, name, value).slot >>> WORDING_BITS << WORDING_BITS;
    return new Part(Kind.NUMBER, named | (part.slot >>> WORDING_BITS), part.value, false, false);
  }

  /** Returns its place, or for a number what it shares with all of its name, in any block. */
  public int role() {
    return kind == Kind.NUMBER ? place() >>> WORDING_BITS << WORDING_BITS : place();
  }

  /** Returns this part with a figure's amount added to its hash, so that a rise can be told. */
  Part plus(Figure figure) {
    return new Part(kind, slot, value + figure.amount(), figure.rounded(), varies);
  }

  /** Returns by how much a whole number has risen; 0 if it has not, or this is none. */
  public int riseFrom(Part before) {
    int rise = value - before.value;
    return rise > 0 && rise < MAX_RISE ? rise : 0;
  }

  /** Returns all but its value, in 25 bits. */
  int header() {
    return place() << 2 | (varies ? 2 : 0) | (rounded ? 1 : 0);
  }

  static Part unpack(int header, int value) {
    int place = header >>> 2;
    return new Part(
        Kind.BY_CODE.get(place >>> SLOT_BITS),
        place & ((1 << SLOT_BITS) - 1),
        value,
        (header & 1) != 0,
        (header & 2) != 0);
  }

  Part withVaries(boolean varies) {
    return new Part(kind, slot, value, rounded, varies);
  }

  /** Returns its kind and its slot in one number. */
  public int place() {
    return kind.code << SLOT_BITS | slot;
  }
}
