package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.PageUrl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Turns a page's blocks into {@link Part}s. */
final class PartsScan {
  /** Further numbers of a block count as its text. */
  private static final int MAX_NUMBERS = 12;

  private static final int WORDS_OF_A_PRICE = 3;
  private static final Pattern TITLE_SEPARATOR = Pattern.compile(" (?:[-|/–—·•»]|::) ");

  /** Images are often spread over numbered hosts. */
  private static final Pattern NUMBERED_HOST =
      Pattern.compile("^((?:https?:)?//[a-z-]*)\\d{1,2}(?=\\.[a-z])");

  private final String origin;
  private final List<Amount> counts = new ArrayList<>();

  /** A hash of the last text, less its counts. */
  private long shape;

  private boolean price;

  /** Two hashes of a slot's blocks: in any order, and in theirs. */
  private static final class Sequence {
    int length;
    long members;
    long order;
  }

  PartsScan(PageUrl page) {
    this.origin = page.origin();
  }

  /** {@code structuredData} is a hash, or 0 if there is none. */
  static List<Part> of(
      PageUrl page, List<Block> blocks, List<Part> indentations, long structuredData) {
    PartsScan scan = new PartsScan(page);
    List<Part> parts = new ArrayList<>(indentations);
    Map<Slot, Sequence> sequences = new HashMap<>();
    for (Block block : blocks) {
      int first = parts.size();
      scan.add(block, parts);
      long hash = 0;
      for (int at = first; at < parts.size(); at++) {
        hash = Hashes.mix(hash, parts.get(at).value());
      }
      Sequence sequence = sequences.computeIfAbsent(block.where(), slot -> new Sequence());
      sequence.length++;
      sequence.members += hash;
      sequence.order = Hashes.mix(sequence.order, hash);
    }
    for (Sequence sequence : sequences.values()) {
      if (sequence.length > 1) {
        parts.add(Part.of(Part.Kind.ARRANGEMENT, sequence.members, sequence.order));
      }
    }
    if (structuredData != 0) {
      parts.add(Part.of(Part.Kind.DATA, 0, structuredData));
    }
    return parts;
  }

  void add(Block block, List<Part> parts) {
    if (block.kind() == Block.Kind.TITLE) {
      TITLE_SEPARATOR
          .splitAsStream(block.text())
          .forEach(piece -> parts.add(Part.of(Part.Kind.TITLE, 0, Hashes.ofVisible(piece))));
      return;
    }
    if (RelativeTimes.isSpan(block.text())) {
      read("0");
      counts.replaceAll(
          zero -> new Amount(zero.type(), 0, Hashes.ofVisible(block.text()), zero.name(), 0));
    } else if (read(block.text())) {
      read(RelativeTimes.without(block.text()));
    }
    if (block.kind() == Block.Kind.LINK) {
      parts.add(
          Part.of(Part.Kind.LINK, block.slot(), shape)
              .plus(sumOfTokens(Tokens.withoutInLink(block.target()))));
    } else if (block.kind() == Block.Kind.IMAGE) {
      String address = NUMBERED_HOST.matcher(Tokens.without(block.address())).replaceFirst("$1");
      parts.add(Part.of(Part.Kind.IMAGE, block.slot(), 0).plus(sumOfTokens(address)));
    } else if (shape != Hashes.SEED) {
      parts.add(Part.of(price ? Part.Kind.PRICE : Part.Kind.TEXT, block.slot(), shape));
    }
    for (int at = 0; at < counts.size(); at++) {
      Amount count = counts.get(at);
      long slot = Hashes.mix(block.slot(), count.name());
      for (int earlier = 0; earlier < at; earlier++) {
        slot += counts.get(earlier).name() == count.name() ? 1 : 0;
      }
      parts.add(
          Part.of(Part.Kind.NUMBER, slot, Hashes.mix(shape + at, count.hash()))
              .plus(count.whole()));
    }
  }

  /** The page's own origin does not count, since a site may move. */
  private int sumOfTokens(String address) {
    int sum = 0;
    long token = 0;
    for (int at = address.startsWith(origin) ? origin.length() : 0, place = 0;
        at <= address.length();
        at++) {
      char c = at < address.length() ? address.charAt(at) : '/';
      token = Hashes.add(token, c);
      if (c == '/' || c == '.' || c == '&' || c == '=') {
        sum += Long.hashCode(Hashes.mix(token, place++));
        token = 0;
      }
    }
    return sum;
  }

  /** Takes a text's counts apart from the rest. Returns whether it may hold a relative time. */
  private boolean read(String text) {
    long hash = Hashes.SEED;
    long word = Hashes.SEED;
    int words = 0;
    boolean relative = false;
    boolean money = false;
    counts.clear();
    for (int at = 0; at <= text.length(); at++) {
      char c = at < text.length() ? text.charAt(at) : ' ';
      if (c < 128 ? (char) ((c | 0x20) - 'a') < 26 : Character.isLetter(c)) {
        hash = Hashes.add(hash, c);
        word = Hashes.add(word, c < 128 ? (char) (c | 0x20) : Character.toLowerCase(c));
        relative |= c >= 128 && RelativeTimes.isMarker(c);
        continue;
      }
      if (word != Hashes.SEED) {
        relative |= RelativeTimes.isMarker(word);
        word = Hashes.SEED;
        words++;
      }
      if (Character.isDigit(c)) {
        Amount amount = Amount.at(text, at);
        boolean apart =
            amount.type() == Amount.Type.COUNT && counts.size() < MAX_NUMBERS && counts.add(amount);
        hash = Hashes.addVisible(hash, apart ? "0" : text.substring(at, amount.end()));
        money |= amount.type() == Amount.Type.MONEY;
        at = amount.end() - 1;
      } else if (c > ' ' && c != '\u00a0') {
        hash = Hashes.add(hash, c);
      }
    }
    shape = hash;
    price = money && words <= WORDS_OF_A_PRICE;
    return relative;
  }
}
