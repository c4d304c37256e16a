package dev.sitewalk.internal.graph;

import java.util.HashSet;
import java.util.Set;

/**
 * The trial of one supposed rule, as in DustBuster (Bar-Yossef, Keidar and Schonfeld, "Do Not Crawl
 * in the DUST"). The rule applies once enough samples have borne it out. Ever fewer are taken from
 * then on, and one that goes against it ends it.
 */
final class Sampling {
  private final int needed;
  private final Set<Integer> underWay = new HashSet<>();
  private int confirmed;
  private int inconclusive;
  private int members;
  private boolean applied;

  Sampling(int needed) {
    this.needed = needed;
  }

  boolean isConfirmed() {
    return confirmed >= needed;
  }

  /**
   * Returns whether the samples under way may be enough, so that no more should be taken before
   * they are in.
   */
  boolean isWaiting() {
    return !isConfirmed()
        && !underWay.isEmpty()
        && confirmed + underWay.size() >= needed
        && inconclusive < 4 * needed;
  }

  /** Returns whether the rule would refuse the next URL, rather than take it as a sample. */
  boolean refusesNext() {
    return isConfirmed() && Integer.bitCount(members + 1) != 1;
  }

  void refuse() {
    members++;
    applied = true;
  }

  void take(int id) {
    members++;
    underWay.add(id);
  }

  /**
   * Takes a page's outcome, unless it went against the rule. Returns whether the page was one of
   * the samples.
   */
  boolean finish(int id) {
    return underWay.remove(id);
  }

  void count(boolean bornOut) {
    confirmed += bornOut ? 1 : 0;
    inconclusive += bornOut ? 0 : 1;
  }

  boolean hasRefused() {
    return applied;
  }
}
