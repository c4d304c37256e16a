package dev.sitewalk.internal.page;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Cuts text into words and numbers, and tells dates from other numbers. Letter case, punctuation
 * and white space do not count. One tokenizer reads text after text into the same arrays.
 */
final class Tokenizer {
  private static final int FIRST_YEAR = 1800;
  private static final int LAST_YEAR = 2299;

  /** The highest number of a day, a month or a week. */
  private static final int LAST_WEEK = 53;

  private static final int LEAST_FIGURE = 1000;
  private static final int ID_LENGTH = 7;
  private static final int CAPITALS_OF_AN_ID = 8;
  private static final int NO_VALUE = -1;

  /** From here on, scripts put no spaces between words, so each character counts as one. */
  private static final char FIRST_UNSPACED = '\u2E80';

  private static final char FIRST_HANGUL = '\uAC00';
  private static final int LETTERS_OF_AN_IDEOGRAPH = 3;
  private static final String DATE_UNITS = "年月日년월일";

  /** What a token is. */
  enum Type {
    WORD,
    /** A year, the name of a month or a weekday, or a number that goes with one of those. */
    DATE,
    /** A decimal, or a whole number from 1,000 up. */
    FIGURE,
    /** A smaller number, a time of day or a code such as "a1b2". It says little by itself. */
    COUNT
  }

  private final CalendarWords calendar;
  private Type[] types = new Type[64];
  private int[] hashes = new int[types.length];
  private int[] values = new int[types.length];
  private int[] lengths = new int[types.length];
  private char[] joints = new char[types.length];
  private int size;

  private final BitSet codes = new BitSet();
  private int runStart;
  private int capitals;
  private boolean runIsCode;

  Tokenizer(CalendarWords calendar) {
    this.calendar = calendar;
  }

  int size() {
    return size;
  }

  Type type(int at) {
    return types[at];
  }

  /** Whole numbers of one value have one hash, whatever their digits: 7, 007 or ٧. */
  int hash(int at) {
    return hashes[at];
  }

  /** Returns a whole number's value, or a negative number for any other token. */
  int value(int at) {
    return values[at];
  }

  /** Returns how many letters a word has. */
  int length(int at) {
    return lengths[at];
  }

  /** Returns whether a token is part of a number, an id or a path, up to the next space. */
  boolean isInCode(int at) {
    return codes.get(at);
  }

  /** Returns whether there is nothing but dates and their like, as in a row of a month's grid. */
  boolean isRowOfDays() {
    for (int at = 0; at < size; at++) {
      if (types[at] != Type.DATE && !isSmall(at)) {
        return false;
      }
    }
    return true;
  }

  boolean namesMonthOrDay() {
    return IntStream.range(0, size).anyMatch(at -> types[at] == Type.DATE && lengths[at] > 0);
  }

  /** Replaces the tokens with those of another text. */
  Tokenizer read(String written) {
    char[] text = written.toCharArray();
    size = 0;
    runStart = 0;
    codes.clear();
    boolean anyDate = false;
    for (int at = 0, end = -2; at < text.length; ) {
      char c = text[at];
      if (c <= ' ' || c == '\u00a0' || isIdeograph(c)) {
        endRun();
      }
      if (!isLetter(c) && !isDigit(c)) {
        runIsCode |= c == '/';
        at++;
        continue;
      }
      makeRoom();
      joints[size] = at == end + 1 ? text[end] : ' ';
      end = isDigit(c) ? readNumber(text, at) : readWord(text, at);
      runIsCode |= types[size] != Type.WORD;
      anyDate |= types[size++] == Type.DATE;
      at = end;
      if (isIdeograph(c)) {
        endRun();
      }
    }
    endRun();
    if (anyDate) {
      spreadDates();
    }
    return this;
  }

  private void endRun() {
    if (runIsCode || capitals >= CAPITALS_OF_AN_ID) {
      codes.set(runStart, size);
    }
    runStart = size;
    runIsCode = false;
    capitals = 0;
  }

  private int readWord(char[] text, int from) {
    boolean unit = from > 0 && isDigit(text[from - 1]) && DATE_UNITS.indexOf(text[from]) >= 0;
    boolean single = unit || isIdeograph(text[from]);
    long hash = Hashes.add(Hashes.SEED, lower(text[from]));
    boolean code = false;
    int at = from + 1;
    for (; !single && at < text.length && isInWord(text[at]); at++) {
      hash = Hashes.add(hash, lower(text[at]));
      code |= isDigit(text[at]);
      capitals += text[at] <= 'Z' ? 1 : 0;
    }
    if (code && isLongHex(text, from, at)) {
      putId(text, from);
      return at;
    }
    Type type = unit || calendar.contains(hash) ? Type.DATE : code ? Type.COUNT : Type.WORD;
    put(type, hash, NO_VALUE, single ? LETTERS_OF_AN_IDEOGRAPH : at - from);
    return at;
  }

  /** Reads 12, 4.50, 1,000, 12:30 or 1.12.2024 as one token, with letters as in "3rd" or "5f2c". */
  private int readNumber(char[] text, int from) {
    long hash = Hashes.SEED;
    long value = 0;
    int points = 0;
    boolean commas = false;
    boolean time = false;
    int at = from;
    for (; at < text.length && (isDigit(text[at]) || isSeparator(text, at)); at++) {
      char c = text[at];
      int digit = Character.digit(c, 10);
      value = digit < 0 ? value : Math.min(10 * value + digit, Integer.MAX_VALUE);
      points += c == '.' ? 1 : 0;
      commas |= c == ',';
      time |= c == ':';
      hash = Hashes.add(hash, digit < 0 ? c : (char) ('0' + digit));
    }
    int digits = at - from;
    for (; at < text.length && text[at] < FIRST_UNSPACED && isInWord(text[at]); at++) {
      hash = Hashes.add(hash, lower(text[at]));
    }
    boolean plain = at == from + digits;
    if (!plain && isLongHex(text, from, at)) {
      putId(text, from);
    } else if (time) {
      put(Type.COUNT, hash, 0, 0);
    } else if (points > 0 || commas) {
      put(points == 2 && digits >= 8 && !commas ? Type.DATE : Type.FIGURE, hash, NO_VALUE, 0);
    } else if (!plain) {
      put(Type.COUNT, hash, digits <= 2 ? (int) value : NO_VALUE, 0);
    } else {
      Type type =
          digits == 4 && isYear(value, text[from])
              ? Type.DATE
              : value >= LEAST_FIGURE ? Type.FIGURE : Type.COUNT;
      put(type, value < Integer.MAX_VALUE ? Hashes.mix(1, value) : hash, (int) value, 0);
    }
    return at;
  }

  /** A small number or a time is part of a date if it stands beside one. */
  private void spreadDates() {
    for (int at = 1; at < size; at++) {
      joinDate(at, at - 1, joints[at]);
    }
    for (int at = size - 2; at >= 0; at--) {
      joinDate(at, at + 1, joints[at + 1]);
    }
  }

  private void joinDate(int at, int neighbour, char joint) {
    boolean named = lengths[neighbour] > 0;
    boolean time = values[at] == 0;
    if (types[neighbour] == Type.DATE && isSmall(at) && (named || time || joint != ' ')) {
      types[at] = Type.DATE;
    }
  }

  private boolean isSmall(int at) {
    return values[at] >= 0 && values[at] <= LAST_WEEK;
  }

  /** Islamic, Persian and Buddhist years count as such only in their own scripts' digits. */
  private static boolean isYear(long value, char firstDigit) {
    return (value >= FIRST_YEAR && value <= LAST_YEAR)
        || (firstDigit >= 128 && ((value >= 1200 && value < 1600) || value / 400 == 6));
  }

  /** Links and titles cut one id to different lengths, so only its start counts. */
  private void putId(char[] text, int from) {
    put(
        Type.COUNT,
        Hashes.of(new String(text, from, ID_LENGTH).toLowerCase(Locale.ROOT)),
        NO_VALUE,
        0);
  }

  private static boolean isLongHex(char[] text, int from, int to) {
    for (int at = from; at < to; at++) {
      if (!HexFormat.isHexDigit(text[at])) {
        return false;
      }
    }
    return to - from >= ID_LENGTH;
  }

  private void put(Type type, long hash, int value, int length) {
    types[size] = type;
    hashes[size] = Long.hashCode(Hashes.mix(hash, 0));
    values[size] = value;
    lengths[size] = length;
  }

  private void makeRoom() {
    if (size == types.length) {
      types = Arrays.copyOf(types, 2 * size);
      hashes = Arrays.copyOf(hashes, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
      lengths = Arrays.copyOf(lengths, 2 * size);
      joints = Arrays.copyOf(joints, 2 * size);
    }
  }

  private static boolean isSeparator(char[] text, int at) {
    return (text[at] == '.' || text[at] == ',' || text[at] == ':')
        && at + 1 < text.length
        && isDigit(text[at + 1]);
  }

  private static boolean isInWord(char c) {
    return isDigit(c) || (isLetter(c) && !isIdeograph(c));
  }

  private static boolean isIdeograph(char c) {
    return c >= FIRST_UNSPACED && c < FIRST_HANGUL;
  }

  private static boolean isDigit(char c) {
    return c < 128 ? c >= '0' && c <= '9' : Character.isDigit(c);
  }

  private static boolean isLetter(char c) {
    return c < 128
        ? (char) ((c | 0x20) - 'a') < 26
        : Character.isAlphabetic(c) || Character.getType(c) == Character.NON_SPACING_MARK;
  }

  private static char lower(char c) {
    return c < 128 ? (char) (c | 0x20) : Character.toLowerCase(c);
  }
}
