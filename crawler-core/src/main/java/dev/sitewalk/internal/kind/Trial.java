package dev.sitewalk.internal.kind;

import com.carrotsearch.hppc.IntArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * The sampling of some URLs that are alike. They are fetched until many in a row are useless, and
 * then set aside. The 8th, 16th, 32nd… of those is fetched all the same, and any useful page opens
 * the trial again. The method is DustBuster's (Bar-Yossef, Keidar and Schonfeld, "Do Not Crawl in
 * the DUST").
 */
final class Trial {
  /** How many useless pages in a row close a trial. */
  static final int SAMPLES = 16;

  /**
   * How many useless pages close a series, or the links of one page. A calendar may be empty for 48
   * months in each direction.
   */
  private static final int SAMPLES_OF_A_SERIES = 96;

  /**
   * How many useless pages close a series whose pages differ but only reuse known text, such as two
   * years of daily menus.
   */
  private static final int SAMPLES_THAT_VARY = 800;

  /** A trial closes when its useless pages have cost this much, by {@link #costOf}. */
  private static final int PATIENCE = 4800;

  /** So many useful pages earn nothing, since a kind's menu and footer are new at first. */
  private static final int FIRST_PAGES = 2;

  private static final int FIRST_SPOT_CHECK = 8;
  private static final int EXAMPLES = 3;

  /** Which URLs are sampled together. */
  enum Type {
    /** Those of one kind. */
    KIND,
    /** Those of one kind that only follow useless pages, such as a calendar's further months. */
    SERIES,
    /** Those that add one parameter to the page that links to them. */
    PARAMETER,
    /** Those that add a sort or a filter to another, in the query or the path. */
    COMBINATION,
    /** Those whose parameter says that they are a tool of the page. They need no sample. */
    TOOL
  }

  final int number;
  final Type type;

  /** The URLs that were set aside, and have not been taken up again. */
  final IntArrayDeque waiting = new IntArrayDeque();

  private int firstSetAside;

  /** Whether a page of this very trial led to a URL that was set aside. */
  private boolean linksToItself;

  /** Some of the useless pages in the present row. */
  private final List<Integer> examples = new ArrayList<>();

  private int useless;
  private int passedOver;
  private int underWay;
  private long spent;
  private int earned;

  /** The page that has linked to all its URLs so far; negative once there are several. */
  private int onlyParent;

  Trial(int number, Type type) {
    this.number = number;
    this.type = type;
  }

  boolean isClosed() {
    return type == Type.TOOL || spent >= limit();
  }

  /** Returns whether its pages have shown that they are worth fetching. */
  boolean isProven() {
    return earned > FIRST_PAGES;
  }

  /** Returns how many more URLs may be under way before the answers so far must be in. */
  long room() {
    int cost = costOf(Contribution.NOTHING);
    return isClosed() ? 0 : (limit() - spent + cost - 1) / cost - underWay;
  }

  void noteParent(int parent) {
    onlyParent = onlyParent == 0 || onlyParent == parent ? parent : -1;
  }

  /** Counts a URL that a closed trial would set aside, and returns whether to fetch it anyway. */
  boolean takesSpotCheck() {
    return type != Type.TOOL
        && ++passedOver >= FIRST_SPOT_CHECK
        && Integer.bitCount(passedOver) == 1;
  }

  void begin() {
    underWay++;
  }

  /** Takes the outcome of a URL that was {@link #begin begun}. */
  void finish(int id, Contribution contribution, boolean useful) {
    underWay--;
    if (useful) {
      reopen(contribution.adds());
    } else if (contribution != Contribution.UNKNOWN) {
      spent += costOf(contribution);
      if (useless++ < EXAMPLES) {
        examples.add(id);
      }
    }
  }

  /**
   * Hears of a useful page. Each earns its kind as many samples again, so that a run of sold-out
   * products cannot close a shop. A series earns none, since it may well end in empty pages.
   */
  void reopen(boolean adds) {
    spent = 0;
    useless = 0;
    examples.clear();
    earned += type == Type.KIND || (adds && type != Type.SERIES) ? 1 : 0;
  }

  void setAside(int id, boolean linkedFromThisTrial) {
    waiting.addLast(id);
    firstSetAside = firstSetAside == 0 ? id : firstSetAside;
    linksToItself |= linkedFromThisTrial;
  }

  boolean isTrap() {
    return type == Type.SERIES || linksToItself;
  }

  Outcomes.Sampled outcome() {
    return new Outcomes.Sampled(firstSetAside, isTrap(), useless, examples);
  }

  private long limit() {
    return (long) PATIENCE * (1 + Math.max(0, earned - FIRST_PAGES));
  }

  private int costOf(Contribution contribution) {
    boolean patient = type == Type.SERIES || (type == Type.KIND && onlyParent > 0);
    return switch (contribution) {
      case NEW_NAME -> 1;
      case VARIATION -> PATIENCE / SAMPLES_THAT_VARY;
      default -> PATIENCE / (patient ? SAMPLES_OF_A_SERIES : SAMPLES);
    };
  }
}
