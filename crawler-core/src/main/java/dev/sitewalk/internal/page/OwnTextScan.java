package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.PageUrl;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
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
  private static final int FIRST_YEAR = 1800;
  private static final int LAST_YEAR = 2299;
  private static final int LAST_DAY = 31;
  private static final int LAST_WEEK = 53;

  /** What a word's value is in place of a number. */
  private static final int WORD = -1;

  private static final int CALENDAR_WORD = -2;

  private final CalendarWords calendar;
  private final long[] addressWords;

  /** Scripts that put no spaces between words echo an address in the middle of a run of letters. */
  private final List<String> unspacedAddressWords = new ArrayList<>();

  private final List<Token> tokens = new ArrayList<>();
  private final boolean addressIsDated;
  private final ValueSample values = new ValueSample();
  private int dates;
  private boolean figures;

  /**
   * A word or a number.
   *
   * @param joint the one character between it and the token before, if there is just one
   */
  private record Token(long hash, int value, char joint, int length) {
    boolean isYear() {
      return value >= FIRST_YEAR && value <= LAST_YEAR && length == 4;
    }

    boolean isSmall() {
      return value >= 0 && value <= LAST_DAY && length <= 2;
    }
  }

  private OwnTextScan(PageUrl url, CalendarWords calendar) {
    this.calendar = calendar;
    String address = Escapes.decode(url.pathAndQuery());
    tokenise(address);
    this.addressWords = tokens.stream().mapToLong(Token::hash).sorted().toArray();
    this.addressIsDated =
        tokens.stream().anyMatch(Token::isYear)
            && tokens.stream().anyMatch(token -> token.isSmall() || token.value() == CALENDAR_WORD);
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
      return new OwnText(ifLong, List.of(), 0, true, listLike, false, List.of());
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
        scan.values.finish());
  }

  private void add(String text, Set<Long> whole, Set<Integer> pieces) {
    String rest = text;
    for (String word : unspacedAddressWords) {
      rest = rest.replace(word, " ");
    }
    tokenise(rest);
    values.nextBlock();
    boolean grid = (dates != 0 || addressIsDated) && isRowOfDays();
    long withNumbers = 0;
    long words = 0;
    long date = 0;
    long figure = 0;
    for (int i = 0; i < tokens.size() && !grid; i++) {
      Token token = tokens.get(i);
      if (token.value() != WORD && isPartOfDate(i)) {
        if (addressIsDated || !isInAddress(token)) {
          dates = Long.hashCode(Hashes.mix(dates, token.hash())) | 1;
          date = Hashes.mix(date, token.hash());
        }
      } else if (!isInAddress(token)) {
        withNumbers = Hashes.mix(withNumbers, token.hash());
        words = token.value() == WORD ? Hashes.mix(words, token.hash()) : words;
        if (token.value() >= 0) {
          figures = true;
          boolean joined = goesOn(i);
          figure = Hashes.mix(joined ? figure : 0, token.hash());
          if ((joined || token.value() >= LEAST_VALUE) && !goesOn(i + 1)) {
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

  /** Returns whether a token goes on with the number before it, as in 4.50 or 7:15. */
  private boolean goesOn(int at) {
    return at > 0
        && at < tokens.size()
        && tokens.get(at).value() >= 0
        && tokens.get(at - 1).value() >= 0
        && ".,:".indexOf(tokens.get(at).joint()) >= 0;
  }

  /**
   * A year, a month's or weekday's name, or a small number beside one of those or joined to a year.
   */
  private boolean isPartOfDate(int at) {
    Token token = tokens.get(at);
    if (token.value() == CALENDAR_WORD || (token.isYear() && !isDecimal(at))) {
      return true;
    }
    if (!token.isSmall()) {
      return false;
    }
    for (int step : new int[] {-1, 1}) {
      int next = at + step;
      if (next >= 0
          && next < tokens.size()
          && tokens.get(next).value() == CALENDAR_WORD
          && !isDecimal(at)) {
        return true;
      }
      for (int hops = 0;
          hops < 2
              && next >= 0
              && next < tokens.size()
              && "-/.".indexOf(tokens.get(Math.max(next, next - step)).joint()) >= 0;
          hops++, next += step) {
        if (tokens.get(next).isYear() && (hops == 1 || !isDecimal(next))) {
          return true;
        }
        if (!tokens.get(next).isSmall()) {
          break;
        }
      }
    }
    return false;
  }

  /** 1.2024 is a figure, and 1.12.2024 a date. */
  private boolean isDecimal(int at) {
    int first = at;
    int last = at;
    while (first > 0 && isPoint(first)) {
      first--;
    }
    while (last + 1 < tokens.size() && isPoint(last + 1)) {
      last++;
    }
    return last - first == 1;
  }

  private boolean isPoint(int at) {
    return goesOn(at) && tokens.get(at).joint() != ':';
  }

  /**
   * A row or a cell of a month's grid counts up by one, and starts again after a month's end. It
   * may begin with its week's number.
   */
  private boolean isRowOfDays() {
    int before = -1;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      boolean week = i == 0 && token.value() > 0 && token.value() <= LAST_WEEK;
      if (token.value() != CALENDAR_WORD
          && !(week && (tokens.size() == 1 || tokens.get(1).joint() == ' '))) {
        if (!token.isSmall()
            || (before >= 0 && token.value() != before + 1 && token.value() != 1)) {
          return false;
        }
        before = token.value();
      }
    }
    return true;
  }

  private boolean isInAddress(Token token) {
    return Arrays.binarySearch(addressWords, token.hash()) >= 0;
  }

  private void tokenise(String written) {
    char[] text = written.toCharArray();
    tokens.clear();
    int gap = 0;
    for (int at = 0; at < text.length; ) {
      char first = text[at];
      boolean number = isDigit(first);
      if (!number && !isLetter(first)) {
        at++;
        gap++;
        continue;
      }
      int start = at;
      long hash = Hashes.SEED;
      int value = 0;
      // These characters are units of a date in Chinese, Japanese and Korean.
      boolean unit = start > 0 && isDigit(text[start - 1]) && "年月日년월일".indexOf(first) >= 0;
      for (;
          at < text.length
              && (number ? isDigit(text[at]) : isLetter(text[at]))
              && !(unit && at > start);
          at++) {
        char c = text[at];
        hash = Hashes.add(hash, c < 128 ? (char) (c | 0x20) : Character.toLowerCase(c));
        value = number ? Math.min(value * 10 + Character.digit(c, 10), 100_000_000) : value;
      }
      boolean ordinal =
          !number
              && gap == 0
              && !tokens.isEmpty()
              && tokens.get(tokens.size() - 1).isSmall()
              && "st nd rd th er".contains(written.substring(start, at))
              && at - start == 2;
      if (!ordinal) {
        tokens.add(
            new Token(
                number && value < 100_000_000 ? Hashes.mix(1, value) : hash,
                number
                    ? (first >= 128 && isYearOfAnotherEra(value) ? FIRST_YEAR : value)
                    : unit || calendar.contains(hash) ? CALENDAR_WORD : WORD,
                gap == 1 ? text[start - 1] : ' ',
                at - start));
      }
      gap = 0;
    }
  }

  /** Islamic, Persian and Buddhist years. They count as such only in their own scripts' digits. */
  private static boolean isYearOfAnotherEra(int value) {
    return (value >= 1200 && value < 1600) || (value >= 2400 && value < 2800);
  }

  private static boolean isDigit(char c) {
    return c < 128 ? c >= '0' && c <= '9' : Character.isDigit(c);
  }

  private static boolean isLetter(char c) {
    return (char) ((c | 0x20) - 'a') < 26 || (c > '\u00bf' && Character.isLetter(c));
  }
}
