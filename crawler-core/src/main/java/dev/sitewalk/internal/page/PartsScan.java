package dev.sitewalk.internal.page;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Turns a page's blocks into {@link Part}s. */
final class PartsScan {
  /** Further numbers of a block count as one. */
  private static final int MAX_NUMBERS = 6;

  /** Images are often spread over numbered hosts. */
  private static final Pattern NUMBERED_HOST =
      Pattern.compile("^((?:https?:)?//[a-z-]*)\\d{1,2}(?=\\.[a-z])");

  private final List<Part> parts = new ArrayList<>();
  private final long[] numbers = new long[MAX_NUMBERS];
  private int count;
  private long shape;
  private boolean worded;

  private PartsScan() {}

  /** {@code structuredData} is a hash, or 0 if there is none. */
  static List<Part> of(List<Block> blocks, long structuredData) {
    PartsScan scan = new PartsScan();
    blocks.forEach(scan::add);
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
      long value = Hashes.mix(which, numbers[i]);
      parts.add(
          worded ? Part.of(Part.Kind.NUMBER, which, value) : Part.of(Part.Kind.TEXT, slot, value));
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
      }
    }
    shape = hash;
    worded = letters;
    return relative || RelativeTimes.isMarker(word);
  }

  /** Reads digits with their separators, and returns where they end. */
  private int readNumber(char[] text, int from) {
    long hash = count == MAX_NUMBERS ? numbers[--count] : Hashes.SEED;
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
    numbers[count++] = hash;
    return at;
  }
}
