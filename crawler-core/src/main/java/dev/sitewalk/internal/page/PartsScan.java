package dev.sitewalk.internal.page;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Turns a page's blocks into {@link Part}s. */
final class PartsScan {
  /** Further numbers of a block count as one. */
  private static final int MAX_NUMBERS = 6;

  private static final int MAX_AMOUNT_LENGTH = 9;

  /** Images are often spread over numbered hosts. */
  private static final Pattern NUMBERED_HOST =
      Pattern.compile("^((?:https?:)?//[a-z-]*)\\d{1,2}(?=\\.[a-z])");

  private final List<Part> parts = new ArrayList<>();
  private final long[] numbers = new long[MAX_NUMBERS];

  /** Their values; negative for those that are no whole numbers. */
  private final int[] amounts = new int[MAX_NUMBERS];

  /** What each has between its thousands, if anything. */
  private final char[] separators = new char[MAX_NUMBERS];

  private int count;
  private boolean priced;
  private long shape;
  private boolean worded;

  private PartsScan() {}

  /** {@code structuredData} is a hash, or 0 if there is none. */
  static List<Part> of(List<Block> blocks, Pairings pairings, long structuredData) {
    PartsScan scan = new PartsScan();
    blocks.forEach(scan::add);
    scan.parts.addAll(pairings.parts());
    if (structuredData != 0) {
      scan.parts.add(Part.of(Part.Kind.DATA, 0, structuredData));
    }
    return scan.parts;
  }

  private void add(Block block) {
    if (read(block.text())) {
      read(RelativeTimes.without(block.text()));
    }
    switch (block.kind()) {
      case TEXT -> addText(block.slot());
      case TITLE -> parts.add(Part.of(Part.Kind.TITLE, 0, whole()));
      case LINK ->
          parts.add(
              Part.of(
                  Part.Kind.LINK,
                  block.slot(),
                  Hashes.mix(whole(), Tokens.withoutInLink(block.target()).hashCode())));
      case IMAGE ->
          parts.add(
              Part.of(
                  Part.Kind.IMAGE,
                  block.slot(),
                  Hashes.of(
                      NUMBERED_HOST.matcher(Tokens.without(block.address())).replaceFirst("$1"))));
    }
  }

  private void addText(int slot) {
    if (worded || (count == 0 && shape != Hashes.SEED)) {
      parts.add(Part.of(Part.Kind.TEXT, slot, shape));
    }
    for (int i = 0; i < count; i++) {
      long which = Hashes.mix(shape, i);
      boolean mayCount = amounts[i] >= 0 && !priced;
      long value = Hashes.mix(which, mayCount ? separators[i] : numbers[i]);
      Part part =
          worded ? Part.of(Part.Kind.NUMBER, which, value) : Part.of(Part.Kind.TEXT, slot, value);
      parts.add(mayCount ? part.plus(amounts[i]) : part);
    }
  }

  private long whole() {
    long hash = shape;
    for (int i = 0; i < count; i++) {
      hash = Hashes.mix(hash, numbers[i]);
    }
    return hash;
  }

  /** Hashes a text's numbers apart from the rest. Returns whether it may hold a relative time. */
  private boolean read(String written) {
    char[] text = written.toCharArray();
    long hash = Hashes.SEED;
    long word = Hashes.SEED;
    boolean relative = false;
    boolean letters = false;
    count = 0;
    priced = false;
    for (int at = 0, length = text.length; at < length; at++) {
      char c = text[at];
      if (c < 128 ? (char) ((c | 0x20) - 'a') < 26 : Character.isLetter(c)) {
        hash = Hashes.add(hash, c);
        word = Hashes.add(word, c < 128 ? (char) (c | 0x20) : Character.toLowerCase(c));
        relative |= c >= 128 && RelativeTimes.isMarker(c);
        letters = true;
        continue;
      }
      relative |= RelativeTimes.isMarker(word);
      word = Hashes.SEED;
      if (Character.isDigit(c)) {
        at = readNumber(text, at) - 1;
        hash = Hashes.add(hash, '0');
      } else if (c > ' ' && c != '\u00a0') {
        hash = Hashes.add(hash, c);
        priced |= c == '$' || (c >= 128 && Character.getType(c) == Character.CURRENCY_SYMBOL);
      }
    }
    shape = hash;
    worded = letters;
    return relative || RelativeTimes.isMarker(word);
  }

  /** Reads digits with their separators, and returns where they end. */
  private int readNumber(char[] text, int from) {
    boolean further = count == MAX_NUMBERS;
    long hash = further ? numbers[--count] : Hashes.SEED;
    int at = from;
    for (;
        at < text.length
            && (Character.isDigit(text[at])
                || (".,:\u00a0\u202f".indexOf(text[at]) >= 0
                    && at + 1 < text.length
                    && Character.isDigit(text[at + 1])));
        at++) {
      hash = Hashes.add(hash, text[at]);
    }
    amounts[count] = further ? -1 : amountOf(text, from, at);
    separators[count] = at - from > 4 && !Character.isDigit(text[at - 4]) ? text[at - 4] : 0;
    numbers[count++] = hash;
    return at;
  }

  /** Reads 1234 or 1,234, and gives -1 for 1.5, 007 or 12:30. */
  private static int amountOf(char[] text, int from, int to) {
    if (to - from > MAX_AMOUNT_LENGTH || (to - from > 1 && Character.digit(text[from], 10) == 0)) {
      return -1;
    }
    int amount = 0;
    for (int at = from; at < to; at++) {
      int digit = Character.digit(text[at], 10);
      if (digit < 0 && (to - at) % 4 != 0) {
        return -1;
      }
      amount = digit < 0 ? amount : 10 * amount + digit;
    }
    return amount;
  }
}
