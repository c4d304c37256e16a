package dev.sitewalk.internal.text;

import static dev.sitewalk.internal.text.Characters.FIRST_UNSPACED;
import static dev.sitewalk.internal.text.Characters.isDigit;
import static dev.sitewalk.internal.text.Characters.isIdeograph;
import static dev.sitewalk.internal.text.Characters.isInWord;
import static dev.sitewalk.internal.text.Characters.isLetter;
import static dev.sitewalk.internal.text.Characters.lower;

import com.carrotsearch.hppc.IntIntHashMap;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Cuts text into words and numbers, and tells dates from other numbers. Letter case, punctuation
 * and white space are no part of a token. One tokenizer reads text after text into the same arrays.
 */
public final class Tokenizer {
  private static final int FIRST_YEAR = 1800;
  private static final int LAST_YEAR = 2299;

  /** The highest number of a day, a month or a week. */
  private static final int LAST_WEEK = 53;

  private static final int LEAST_FIGURE = 1000;
  private static final int ID_LENGTH = 7;
  private static final int CAPITALS_OF_AN_ID = 8;
  private static final int NO_VALUE = -1;

  private static final int LETTERS_OF_AN_IDEOGRAPH = 3;

  /** Marks a token in a number, an id or a path, up to the next space. */
  private static final byte IN_CODE = 1;

  private static final byte ECHO = 2;
  private static final String SPACES = " \t\r\n\u00a0";
  private static final String DATE_UNITS = "年月日년월일";

  /** What a token is. */
  public enum Type {
    WORD,
    /** A year, the name of a month or a weekday, or a number that goes with one of those. */
    DATE,
    /** A decimal, or a whole number from 1,000 up. */
    FIGURE,
    /** A smaller number, a time of day or a code such as "a1b2". It says little by itself. */
    COUNT
  }

  private final IntIntHashMap timeWords;
  private Type[] types = new Type[64];
  private int[] hashes = new int[types.length];
  private int[] values = new int[types.length];
  private byte[] marks = new byte[types.length];
  private int[] starts = new int[types.length];
  private int[] ends = new int[types.length];
  private char[] text = new char[256];
  private String written = "";
  private int size;
  private long spelling;
  private long sequence;
  private boolean anyNumber;
  private boolean anyDate;
  private boolean mayBeRelative;

  private int runStart;
  private int capitals;
  private boolean runIsCode;

  /** {@code lang} is a page's language, for the names of months and days. */
  public Tokenizer(String lang) {
    this.timeWords = CalendarWords.of(lang);
  }

  public int size() {
    return size;
  }

  public Type type(int at) {
    return types[at];
  }

  /** Whole numbers of one value have one hash, whatever their digits: 7, 007 or ٧. */
  public int hash(int at) {
    return hashes[at];
  }

  int[] hashes() {
    return Arrays.copyOf(hashes, size);
  }

  /** Returns a whole number's value, or a negative number for any other token. */
  public int value(int at) {
    return values[at];
  }

  /** Returns how many letters a word has. */
  public int length(int at) {
    return isIdeograph(text[starts[at]]) ? LETTERS_OF_AN_IDEOGRAPH : ends[at] - starts[at];
  }

  /** Returns whether {@link AddressWords} has found a token to repeat the page's address. */
  public boolean isEcho(int at) {
    return at >= 0 && at < size && (marks[at] & ECHO) != 0;
  }

  /** Marks the tokens from here on, if they have these hashes. */
  void markEcho(int at, int[] phrase) {
    int end = at + phrase.length;
    if (hashes[at] == phrase[0]
        && end <= size
        && Arrays.equals(hashes, at, end, phrase, 0, phrase.length)) {
      mark(at, end, ECHO);
    }
  }

  /**
   * Hashes what the text says, apart from what tells one request from the next: numbers, dates,
   * ids, paths and echoes. Returns 0 if no word is left.
   */
  public long wordingHash() {
    long hash = 0;
    for (int at = 0; at < size; at++) {
      hash = marks[at] != 0 ? hash : Hashes.mix(hash, hashes[at]);
    }
    return hash;
  }

  /** Returns whether there is nothing but dates and their like, as in a row of a month's grid. */
  public boolean isRowOfDays() {
    for (int at = 0; at < size; at++) {
      if (types[at] != Type.DATE && !isSmall(at)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether there is a whole date, or the name of a month or a day: no mere year. */
  public boolean namesDate() {
    return anyDate
        && IntStream.range(0, size).anyMatch(at -> types[at] == Type.DATE && values[at] < 0);
  }

  public boolean hasDigits() {
    return anyNumber;
  }

  /** Returns false if the text has no word like "ago". */
  public boolean mayHoldRelativeTime() {
    return mayBeRelative;
  }

  /** Returns a hash of what the tokens leave out: the punctuation and the capitals. */
  public long spelling() {
    return spelling;
  }

  /** Returns a hash of the whole text, but for its white space. */
  public long hashOfAll() {
    return Hashes.mix(sequence, spelling);
  }

  /** Returns a hash of some tokens in a row. */
  public long hash(int from, int to) {
    long hash = 0;
    for (int at = from; at < to; at++) {
      hash = Hashes.mix(hash, hashes[at]);
    }
    return hash;
  }

  /** Returns a token as it is written, or nothing if there is none at this place. */
  String text(int at) {
    return at < 0 || at >= size ? "" : written.substring(starts[at], ends[at]);
  }

  /** Returns the signs between a token and the one before it, without white space. */
  String signsBefore(int at) {
    if (at > size) {
      return "";
    }
    int end = at == size ? written.length() : starts[at];
    return StringUtils.strip(written.substring(at == 0 ? 0 : ends[at - 1], end), SPACES);
  }

  /** Returns whether a token begins with a digit. */
  public boolean isNumber(int at) {
    return at < size && isDigit(text[starts[at]]);
  }

  /** Replaces the tokens with those of another text. */
  public Tokenizer read(String written) {
    int length = written.length();
    text = length + 2 <= text.length ? text : new char[2 * length];
    written.getChars(0, length, text, 0);
    // Two spaces at the end spare every loop its check of the length.
    text[length] = ' ';
    text[length + 1] = ' ';
    this.written = written;
    size = 0;
    runStart = 0;
    spelling = 0;
    anyNumber = false;
    mayBeRelative = false;
    sequence = 0;
    anyDate = false;
    for (int at = 0; at <= length; ) {
      char c = text[at];
      if (c <= ' ' || c == '\u00a0') {
        endRun();
        at++;
      } else if (isLetter(c) || isDigit(c)) {
        at = readToken(at);
      } else {
        runIsCode |= c == '/';
        spelling = Hashes.add(spelling + size, c);
        at++;
      }
    }
    if (anyDate) {
      spreadDates();
    }
    return this;
  }

  private int readToken(int from) {
    makeRoom();
    starts[size] = from;
    char first = text[from];
    int end =
        isDigit(first)
            ? readNumber(from)
            : first < FIRST_UNSPACED ? readWord(from, text.length) : readUnspaced(from);
    ends[size - 1] = end;
    return end;
  }

  /** An ideograph is a token by itself, and so is the unit after a date's number, as in 5월. */
  private int readUnspaced(int from) {
    boolean ideograph = isIdeograph(text[from]);
    boolean unit = from > 0 && isDigit(text[from - 1]) && DATE_UNITS.indexOf(text[from]) >= 0;
    if (ideograph) {
      endRun();
    }
    int end = readWord(from, unit || ideograph ? from + 1 : text.length);
    if (unit) {
      types[size - 1] = Type.DATE;
      anyDate = true;
      runIsCode = true;
    }
    if (ideograph) {
      endRun();
    }
    return end;
  }

  private void endRun() {
    if (runIsCode || capitals >= CAPITALS_OF_AN_ID) {
      mark(runStart, size, IN_CODE);
    }
    runStart = size;
    runIsCode = false;
    capitals = 0;
  }

  private void mark(int from, int to, byte mark) {
    for (int at = from; at < to; at++) {
      marks[at] |= mark;
    }
  }

  private int readWord(int from, int limit) {
    long hash = Hashes.SEED;
    boolean code = false;
    int at = from;
    for (; at < limit; at++) {
      char c = text[at];
      if (c < 'a' || c > 'z') {
        if (c == ' ' || (at > from && !isInWord(c))) {
          break;
        }
        code |= isDigit(c);
        capitals += at > from && c <= 'Z' ? 1 : 0;
        mayBeRelative |= RelativeTimes.isMarker(c);
        c = lower(c);
        spelling = c == text[at] ? spelling : Hashes.mix(spelling, 64L * size + at - from + 1);
      }
      hash = Hashes.add(hash, c);
    }
    int word = Hashes.shorten(hash);
    int sense = timeWords.get(word);
    mayBeRelative |= sense != 0 && RelativeTimes.isMarker(size == 0 ? 0 : hashes[size - 1], word);
    if (code && isLongHex(from, at)) {
      putId(from);
    } else {
      put(code ? Type.COUNT : sense == CalendarWords.NAME ? Type.DATE : Type.WORD, hash, NO_VALUE);
    }
    return at;
  }

  /** Reads 12, 4.50, 1,000, 12:30 or 1.12.2024 as one token, with letters as in "3rd" or "5f2c". */
  private int readNumber(int from) {
    long hash = Hashes.SEED;
    long value = 0;
    int points = 0;
    boolean grouped = true;
    boolean separated = false;
    boolean time = false;
    int at = from;
    anyNumber = true;
    for (; isDigit(text[at]) || isSeparator(at); at++) {
      char c = text[at];
      int digit = Character.digit(c, 10);
      value = digit < 0 ? value : Math.min(10 * value + digit, Integer.MAX_VALUE);
      points += c == '.' ? 1 : 0;
      separated |= digit < 0;
      grouped &= digit >= 0 || isGroup(at + 1);
      time |= c == ':';
      hash = Hashes.add(hash, digit < 0 ? c : (char) ('0' + digit));
    }
    int digits = at - from;
    for (; text[at] < FIRST_UNSPACED && isInWord(text[at]); at++) {
      hash = Hashes.add(hash, lower(text[at]));
    }
    boolean plain = at == from + digits;
    if (!plain && isLongHex(from, at)) {
      putId(from);
    } else if (time) {
      put(Type.COUNT, hash, 0);
    } else if (separated) {
      boolean date = points == 2 && digits >= 8 && !grouped;
      boolean whole = grouped && value < Integer.MAX_VALUE;
      put(date ? Type.DATE : Type.FIGURE, hash, whole ? (int) value : NO_VALUE);
    } else if (!plain) {
      put(Type.COUNT, hash, digits <= 2 ? (int) value : NO_VALUE);
    } else {
      boolean year = digits == 4 && isYear(value, text[from]);
      Type type = year ? Type.DATE : value >= LEAST_FIGURE ? Type.FIGURE : Type.COUNT;
      put(type, value < Integer.MAX_VALUE ? Hashes.mix(1, value) : hash, (int) value);
    }
    return at;
  }

  /** A small number or a time is part of a date if it stands beside one. */
  private void spreadDates() {
    for (int at = 1; at < size; at++) {
      joinDate(at, at - 1);
    }
    for (int at = size - 2; at >= 0; at--) {
      joinDate(at, at + 1);
    }
  }

  private void joinDate(int at, int neighbour) {
    int gap = ends[Math.min(at, neighbour)];
    boolean joined = starts[Math.max(at, neighbour)] == gap + 1 && text[gap] != ' ';
    boolean named = !isNumber(neighbour);
    boolean time = values[at] == 0;
    if (types[neighbour] == Type.DATE && isSmall(at) && (named || time || joined)) {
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
  private void putId(int from) {
    String start = new String(text, from, ID_LENGTH).toLowerCase(Locale.ROOT);
    put(Type.COUNT, Hashes.of(start), NO_VALUE);
  }

  private boolean isLongHex(int from, int to) {
    for (int at = from; at < to; at++) {
      if (!HexFormat.isHexDigit(text[at])) {
        return false;
      }
    }
    return to - from >= ID_LENGTH;
  }

  private void put(Type type, long hash, int value) {
    types[size] = type;
    hashes[size] = Hashes.shorten(hash);
    values[size] = value;
    marks[size] = 0;
    sequence = Hashes.mix(sequence, hashes[size++]);
    runIsCode |= type != Type.WORD;
    anyDate |= type == Type.DATE;
  }

  private void makeRoom() {
    if (size == types.length) {
      types = Arrays.copyOf(types, 2 * size);
      hashes = Arrays.copyOf(hashes, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
      marks = Arrays.copyOf(marks, 2 * size);
      starts = Arrays.copyOf(starts, 2 * size);
      ends = Arrays.copyOf(ends, 2 * size);
    }
  }

  private boolean isSeparator(int at) {
    return ".,:\u00a0\u202f".indexOf(text[at]) >= 0
        && isDigit(text[at + 1])
        && (text[at] < 128 || isGroup(at + 1));
  }

  /** Returns whether just three digits begin here, as after a separator of thousands. */
  private boolean isGroup(int at) {
    return isDigit(text[at + 1]) && isDigit(text[at + 2]) && !isDigit(text[at + 3]);
  }
}
