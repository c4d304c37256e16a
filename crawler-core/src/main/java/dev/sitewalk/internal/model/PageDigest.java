package dev.sitewalk.internal.model;

import dev.sitewalk.internal.text.Hashes;

/**
 * What is stored of a page so that it can be compared with all the others of its site.
 *
 * @param identity is equal for identical pages: the same title, texts, links and images, in any
 *     order; 0 for a document or an empty script shell, which is a copy of nothing
 * @param wording a hash of its texts, less its links and what echoes its address
 * @param links a hash of its links to other paths
 * @param characters how much text it has outside its links
 * @param titleWords the words of its title and first heading, each a hash with {@link #ECHO} and
 *     {@link #NUMBER} in its low bits
 * @param features in the page's order, each a hash with its {@link Feature} in its low bits
 */
@SuppressWarnings("ArrayRecordComponent") // Digests are never compared as wholes.
public record PageDigest(
    long identity, int wording, int links, int characters, int[] titleWords, int[] features) {
  /** Of a document that is not parsed, or a page that an earlier release stored. */
  public static final PageDigest NONE = new PageDigest(0, 0, 0, -1, new int[0], new int[0]);

  /** Marks a word of the title that the address has too. */
  public static final int ECHO = 1;

  /** Marks a word of the title that is a number or a date. */
  public static final int NUMBER = 2;

  /** The low bits of a title's word. The rest is the word itself. */
  public static final int MARKS = ECHO | NUMBER;

  private static final int CHARACTERS_OF_A_CAPTION = 160;

  /** What a page can have that no other has. The codes are stored. */
  public enum Feature {
    /** Five words in a row, or a shorter sentence. A long text has a sample of them. */
    PROSE(0),
    /** A few words, such as a heading or a table's cell. */
    LABEL(1),
    FIGURE(2),
    IMAGE(3),
    OUTSIDE_LINK(4);

    private static final Feature[] ALL = values();
    public static final int COUNT = ALL.length;
    private static final int BITS = 7;

    private final int code;

    Feature(int code) {
      this.code = code;
    }

    public int code() {
      return code;
    }

    public static Feature of(int feature) {
      return ALL[feature & BITS];
    }

    int mark(long hash) {
      return (Hashes.shorten(hash) & ~BITS) | code();
    }
  }

  /** Returns whether its title has a word of another title, be that an echo or a number or not. */
  public boolean hasInTitle(int word) {
    for (int each : titleWords) {
      if ((each | MARKS) == (word | MARKS)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether its title has all the words of another's, echoes and numbers aside. */
  public boolean hasWordsOf(PageDigest other) {
    for (int word : other.titleWords) {
      if ((word & MARKS) == 0 && !hasInTitle(word)) {
        return false;
      }
    }
    return true;
  }

  public boolean isKnown() {
    return characters >= 0;
  }

  /** Returns whether its text is hardly more than a caption or a message. */
  public boolean isBrief() {
    return isKnown() && characters < CHARACTERS_OF_A_CAPTION;
  }
}
