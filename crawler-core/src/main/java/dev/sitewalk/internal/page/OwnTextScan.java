package dev.sitewalk.internal.page;

import dev.sitewalk.internal.page.WordsAndNumbers.Token;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.PageUrl;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Works out a page's {@link OwnText}. */
final class OwnTextScan {
  private static final int MAX_CHARACTERS = 16_000;
  private static final int MAX_BLOCKS = 200;

  /** A smaller whole number may well be a count of results. */
  private static final int LEAST_VALUE = 1000;

  private static final int BRIEF = 160;

  private final long[] addressWords;

  /** Scripts that put no spaces between words echo an address in the middle of a run of letters. */
  private final List<String> unspacedAddressWords = new ArrayList<>();

  private final WordsAndNumbers tokens;
  private final boolean addressIsDated;
  private final ValueSample values = new ValueSample();
  private final IntSummaryStatistics years = new IntSummaryStatistics();
  private int dates;
  private boolean figures;

  private OwnTextScan(PageUrl url, CalendarWords calendar) {
    this.tokens = new WordsAndNumbers(calendar);
    String address = Escapes.decode(url.pathAndQuery());
    tokens.read(address);
    this.addressWords = tokens.sortedHashes();
    this.addressIsDated = tokens.hasDate();
    if (!address.chars().allMatch(c -> c < 0x2E80)) {
      Echo.words(address).stream()
          .filter(word -> word.charAt(0) >= 0x2E80)
          .forEach(unspacedAddressWords::add);
    }
  }

  /**
   * Text in the {@code varying} slots differs on every load, and is passed over. A long page is its
   * own whatever it says, and gets the hash that is given.
   */
  static OwnText of(
      PageUrl url, List<Block> blocks, CalendarWords calendar, Set<Integer> varying, long ifLong) {
    int text = 0;
    int linkText = 0;
    int links = 0;
    for (Block block : blocks) {
      boolean link = block.kind() == Block.Kind.LINK;
      int length = block.kind() == Block.Kind.TITLE ? 0 : block.text().strip().length();
      text += link ? 0 : length;
      linkText += link ? length : 0;
      links += link ? 1 : 0;
    }
    boolean listLike = links >= 3 && 5 * linkText >= text;
    if (text > MAX_CHARACTERS) {
      return new OwnText(ifLong, List.of(), 0, true, listLike, false, List.of(), false);
    }
    OwnTextScan scan = new OwnTextScan(url, calendar);
    Set<Long> whole = new HashSet<>();
    Set<Integer> pieces = new LinkedHashSet<>();
    for (Block block : blocks) {
      if (block.kind() == Block.Kind.IMAGE) {
        whole.add(Hashes.of(block.target()));
        pieces.add(Long.hashCode(Hashes.of(block.target())));
      } else if (block.kind() != Block.Kind.LINK && !varying.contains(block.slot())) {
        scan.add(block.text(), whole, pieces);
      }
    }
    return new OwnText(
        Hashes.mix(whole.stream().mapToLong(Long::longValue).sum(), 1),
        pieces.size() > MAX_BLOCKS ? List.of() : List.copyOf(pieces),
        scan.dates,
        scan.figures,
        listLike,
        text < BRIEF,
        scan.values.finish(),
        scan.years.getCount() > 0 && scan.years.getMax() - scan.years.getMin() > 1);
  }

  private void add(String text, Set<Long> whole, Set<Integer> pieces) {
    String rest = text;
    for (String word : unspacedAddressWords) {
      rest = rest.replace(word, " ");
    }
    tokens.read(rest);
    values.nextBlock();
    boolean grid = (dates != 0 || addressIsDated) && tokens.isRowOfDays();
    long withNumbers = 0;
    long words = 0;
    long date = 0;
    long figure = 0;
    for (int i = 0; i < tokens.size() && !grid; i++) {
      Token token = tokens.get(i);
      if (!token.isWord() && tokens.isPartOfDate(i)) {
        if (addressIsDated || !isInAddress(token)) {
          dates = Long.hashCode(Hashes.mix(dates, token.hash())) | 1;
          date = Hashes.mix(date, token.hash());
          if (token.isYear()) {
            years.accept(token.value());
          }
        }
      } else if (!isInAddress(token)) {
        withNumbers = Hashes.mix(withNumbers, token.hash());
        words = token.isWord() ? Hashes.mix(words, token.hash()) : words;
        if (token.value() >= 0) {
          figures = true;
          boolean joined = tokens.goesOn(i);
          figure = Hashes.mix(joined ? figure : 0, token.hash());
          if ((joined || token.value() >= LEAST_VALUE) && !tokens.goesOn(i + 1)) {
            values.add(words, figure);
          }
        }
      }
    }
    if (date != 0 && !addressIsDated) {
      values.add(words, date);
    }
    if (withNumbers != 0) {
      whole.add(withNumbers);
    }
    if (words != 0) {
      pieces.add(Long.hashCode(words));
    }
  }

  private boolean isInAddress(Token token) {
    return Arrays.binarySearch(addressWords, token.hash()) >= 0;
  }
}
