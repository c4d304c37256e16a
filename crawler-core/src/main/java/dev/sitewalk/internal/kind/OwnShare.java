package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.model.PageDigest.Feature;

/** How much of a page's text, figures and images no likelier original has. */
final class OwnShare {
  /** So many sampled phrases in a row make a sentence or two. */
  private static final int PHRASES_OF_A_PASSAGE = 4;

  private final int[] own = new int[Feature.COUNT];
  private int longestPassage;

  /** The phrases that are not the template's: its own, and those that other pages own. */
  private int rareOwn;

  private int rareBorrowed;
  private int mainSource;
  private int lead;
  private int imageSource;
  private int prose;

  OwnShare(int id, int original, PageDigest digest, Owners owners, boolean first) {
    int passage = 0;
    for (int feature : digest.features()) {
      int owner = owners.claimFeature(feature, id, original, first);
      Feature type = Feature.of(feature);
      own[type.code()] += owner == id ? 1 : 0;
      if (type == Feature.PROSE) {
        prose += feature;
        passage = owner == id ? passage + 1 : 0;
        longestPassage = Math.max(longestPassage, passage);
        boolean rare = !owners.isTemplate(feature, id);
        rareOwn += rare && owner == id ? 1 : 0;
        if (rare && owner != id) {
          borrow(owner);
        }
      } else if (type == Feature.IMAGE && owner != id && !owners.isTemplate(feature, id)) {
        imageSource = owner;
      }
    }
  }

  int of(Feature type) {
    return own[type.code()];
  }

  /**
   * Returns whether it has more text of its own than a view has. Other markup cuts a text into
   * other phrases here and there, but makes no new passage.
   */
  boolean hasPassage() {
    return longestPassage >= PHRASES_OF_A_PASSAGE || hasMuchOwnProse();
  }

  boolean hasText() {
    return of(Feature.PROSE) + of(Feature.LABEL) + of(Feature.OUTSIDE_LINK) > 0;
  }

  boolean hasMuchOwnProse() {
    return rareOwn > 0 && 3 * rareOwn >= rareBorrowed;
  }

  /** Returns the page that owns most of its text, or else one of its images; 0 if none does. */
  int mainSource() {
    if (rareBorrowed == 0) {
      return imageSource;
    }
    return 2 * lead > rareBorrowed ? mainSource : 0;
  }

  /** Returns a hash of all its prose, whoever owns it; 0 if it has none. */
  int prose() {
    return prose;
  }

  /** The main source is found by Boyer and Moore's vote. */
  private void borrow(int owner) {
    rareBorrowed++;
    mainSource = lead == 0 ? owner : mainSource;
    lead += owner == mainSource ? 1 : -1;
  }
}
