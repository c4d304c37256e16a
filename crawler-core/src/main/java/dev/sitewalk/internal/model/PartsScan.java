package dev.sitewalk.internal.model;

import com.carrotsearch.hppc.IntObjectHashMap;
import dev.sitewalk.internal.text.Amount;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.text.RelativeTimes;
import dev.sitewalk.internal.text.Tokenizer;
import dev.sitewalk.internal.url.CacheBusters;
import java.util.ArrayList;
import java.util.List;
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

  final Parts.Builder parts = new Parts.Builder();
  private final PageContent page;
  private final Tokenizer tokens;
  private final IntObjectHashMap<Sequence> sequences = new IntObjectHashMap<>(16);
  private final List<Count> counts = new ArrayList<>();
  private boolean price;

  /** A whole number's value or a hash of a time, and a hash of the word that names it. */
  private record Count(int value, int name) {}

  /** Two hashes of a slot's blocks: in any order, and in theirs. They are equal for one block. */
  private static final class Sequence {
    long members;
    long order;
  }

  PartsScan(PageContent page, Tokenizer tokens) {
    this.page = page;
    this.tokens = tokens;
  }

  /** Takes the block whose text the tokenizer has just read. */
  void add(Block block) {
    if (block.kind() == Part.Kind.TITLE) {
      for (String piece : TITLE_SEPARATOR.split(block.text(), -1)) {
        parts.add(Part.of(Part.Kind.TITLE, 0, Hashes.ofVisible(piece)));
      }
      return;
    }
    int slot = block.slot();
    long shape = shapeOf(block.text());
    long hash = 0;
    if (block.kind() == Part.Kind.LINK) {
      hash = add(Part.Kind.LINK, slot, shape, sumOfLink(block.target()));
    } else if (block.kind() == Part.Kind.IMAGE) {
      String source = NUMBERED_HOST.matcher(block.target().written).replaceFirst("$1");
      hash = add(Part.Kind.IMAGE, slot, 0, sumOfTokens(CacheBusters.without(source)));
    } else if (shape != 0) {
      hash = add(price ? Part.Kind.PRICE : Part.Kind.TEXT, slot, shape, 0);
    }
    for (int at = 0; at < counts.size(); at++) {
      Count count = counts.get(at);
      long where = Hashes.mix(slot, count.name);
      for (int earlier = 0; earlier < at; earlier++) {
        where += counts.get(earlier).name == count.name ? 1 : 0;
      }
      hash = Hashes.mix(hash, add(Part.Kind.NUMBER, Part.slotOf(where), shape + at, count.value));
    }
    int markup = block.where().hash();
    Sequence sequence = sequences.get(markup);
    if (sequence == null) {
      sequence = new Sequence();
      sequences.put(markup, sequence);
    }
    sequence.members += Hashes.mix(hash, 1);
    sequence.order = 31 * sequence.order + Hashes.mix(hash, 1);
  }

  Parts.Builder finish() {
    for (var each : sequences) {
      if (each.value.members != each.value.order) {
        parts.add(Part.of(Part.Kind.ARRANGEMENT, each.value.members, each.value.order));
      }
    }
    return parts;
  }

  /** Returns the part's value. */
  private int add(Part.Kind kind, int slot, long hash, int plus) {
    int value = Part.valueOf(kind, hash) + plus;
    parts.all.add(Part.pack(kind, slot, value, false));
    return value;
  }

  /** A link within the page is the same, though a host serves the page under another spelling. */
  private int sumOfLink(LinkTarget link) {
    if (link.sumOfTokens == 0 && !link.written.isEmpty()) {
      link.sumOfTokens = sumOfTokens(CacheBusters.withoutInLink(link.resolved()));
    }
    return link.sumOfTokens;
  }

  /** The site's origin does not count, since a site may move or be previewed elsewhere. */
  private int sumOfTokens(String whole) {
    String address = page.site().withoutOrigin(whole);
    int sum = 0;
    long token = 0;
    for (int at = 0, place = 0; at <= address.length(); at++) {
      char c = at < address.length() ? address.charAt(at) : '/';
      token = Hashes.add(token, c);
      if (c <= '=' && (c == '/' || c == '.' || c == '&' || c == '=')) {
        sum += Long.hashCode(Hashes.mix(token, place++));
        token = 0;
      }
    }
    return sum;
  }

  /** Takes a text's counts and ages apart, and returns a hash of the rest; 0 if nothing is left. */
  private long shapeOf(String text) {
    counts.clear();
    price = false;
    if (RelativeTimes.isSpan(tokens, text)) {
      counts.add(new Count((int) tokens.hashOfAll(), 0));
      return Hashes.mix(0, 1);
    }
    if (tokens.mayHoldRelativeTime()) {
      tokens.read(RelativeTimes.without(text));
    }
    if (!tokens.hasDigits()) {
      return tokens.hashOfAll();
    }
    long shape = 0;
    int words = 0;
    for (int at = 0; at < tokens.size(); at++) {
      boolean number = tokens.isNumber(at);
      boolean money = number && Amount.isMoney(tokens, at);
      int last = number && Amount.hasUnit(tokens, at) ? at + 1 : at;
      boolean count = number && !money && (last > at || Amount.isCount(tokens, at));
      if (count && counts.size() < MAX_NUMBERS) {
        int written =
            last > at || tokens.value(at) <= 0 ? (int) tokens.hash(at, last + 1) : tokens.value(at);
        counts.add(new Count(written, Amount.name(tokens, at, last)));
        shape = Hashes.mix(shape, 1);
        at = last;
      } else {
        shape = Hashes.mix(shape, tokens.hash(at));
        words += number ? 0 : 1;
        price |= money;
      }
    }
    price &= words <= WORDS_OF_A_PRICE;
    return shape + tokens.spelling();
  }
}
