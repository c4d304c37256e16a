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
  private final List<Figure> figures = new ArrayList<>();
  private long shape;
  private boolean worded;

  private PartsScan() {}

  /** {@code structuredData} is a hash, or 0 if there is none. */
  static List<Part> of(List<Block> blocks, List<Part> arrangements, long structuredData) {
    PartsScan scan = new PartsScan();
    blocks.forEach(scan::add);
    scan.parts.addAll(arrangements);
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
    if (worded || (figures.isEmpty() && shape != Hashes.SEED)) {
      parts.add(Part.of(Part.Kind.TEXT, slot, shape));
    }
    for (int i = 0; i < figures.size(); i++) {
      Figure figure = figures.get(i);
      long which = Hashes.mix(shape, i);
      long value = Hashes.mix(which, figure.hash());
      Part part =
          worded
              ? Part.ofNumber(figure.name(), which, value)
              : Part.of(Part.Kind.TEXT, slot, value);
      parts.add(part.plus(figure));
    }
  }

  private long whole() {
    long hash = shape;
    for (Figure figure : figures) {
      hash = Hashes.mix(hash, figure.whole());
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
    figures.clear();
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

  /** Reads a number, and returns where it ends. */
  private int readNumber(char[] text, int from) {
    Figure figure = Figure.at(text, from);
    figures.add(
        figures.size() < MAX_NUMBERS ? figure : figures.remove(MAX_NUMBERS - 1).and(figure));
    return figure.end();
  }
}
